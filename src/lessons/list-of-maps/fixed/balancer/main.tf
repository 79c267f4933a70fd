variable "certificate" {}

resource "aws_elb" "web" {
  name    = "web"
  subnets = ["subnet-0a11"]

  listener {
    lb_port            = 443
    lb_protocol        = "https"
    instance_port      = 8080
    instance_protocol  = "http"
    ssl_certificate_id = "${var.certificate}"
  }
}
