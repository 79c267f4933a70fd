variable "listeners" {
  type = "list"
}

resource "aws_elb" "web" {
  name     = "web"
  subnets  = ["subnet-0a11"]
  listener = ["${var.listeners}"]
}
