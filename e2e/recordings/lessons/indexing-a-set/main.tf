resource "aws_acm_certificate" "shop" {
  domain_name       = "shop.example.com"
  validation_method = "DNS"
}

resource "aws_route53_record" "proof" {
  zone_id = "Z0000000EXAMPLE"
  type    = "CNAME"
  ttl     = 300
  name    = aws_acm_certificate.shop.domain_validation_options[0].resource_record_name
  records = [aws_acm_certificate.shop.domain_validation_options[0].resource_record_value]
}
