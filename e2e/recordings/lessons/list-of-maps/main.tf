resource "aws_iam_server_certificate" "site" {
  certificate_body = "certificate"
  private_key      = "key"
}

module "balancer" {
  source = "./balancer"

  listeners = [{
    lb_port            = 443
    lb_protocol        = "https"
    instance_port      = 8080
    instance_protocol  = "http"
    ssl_certificate_id = "${aws_iam_server_certificate.site.arn}"
  }]
}
