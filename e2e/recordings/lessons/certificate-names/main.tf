resource "aws_acm_certificate" "site" {
  domain_name       = "example.com"
  validation_method = "DNS"

  subject_alternative_names = [
    "www.example.com",
    "api.example.com",
    "cdn.example.com",
  ]
}
