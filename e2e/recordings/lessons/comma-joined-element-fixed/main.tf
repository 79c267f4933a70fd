variable "subnets" {
  default = "subnet-0a11,subnet-0b22,subnet-0c33"
}

resource "aws_autoscaling_group" "web" {
  name                 = "web"
  min_size             = 1
  max_size             = 3
  launch_configuration = "web"
  vpc_zone_identifier  = ["${split(",", var.subnets)}"]
}
