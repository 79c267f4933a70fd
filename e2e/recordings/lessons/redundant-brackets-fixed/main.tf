variable "subnets" {
  type    = list(string)
  default = ["subnet-0a11", "subnet-0b22"]
}

resource "aws_db_subnet_group" "main" {
  name       = "main"
  subnet_ids = var.subnets
}
