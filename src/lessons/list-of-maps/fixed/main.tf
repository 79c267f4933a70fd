resource "aws_iam_server_certificate" "site" {
  certificate_body = "certificate"
  private_key      = "key"
}

module "balancer" {
  source      = "./balancer"
  certificate = "${aws_iam_server_certificate.site.arn}"
}
