resource "aws_eip" "probe" {}

variable "public" {
  default = true
}

resource "aws_elb" "front" {
  name               = "front"
  availability_zones = ["us-east-1a"]

  listener {
    lb_port           = 80
    lb_protocol       = "http"
    instance_port     = 80
    instance_protocol = "http"
  }

  dynamic "listener" {
    for_each = var.public ? [8080, 8443] : [8080]
    content {
      lb_port           = listener.value
      lb_protocol       = "tcp"
      instance_port     = listener.value
      instance_protocol = "tcp"
    }
  }
}
