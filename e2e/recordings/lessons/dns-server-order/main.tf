resource "aws_ec2_client_vpn_endpoint" "office" {
  client_cidr_block      = "10.64.0.0/22"
  server_certificate_arn = local.certificate

  # The private resolver must be asked first.
  dns_servers = ["10.0.0.2", "9.9.9.9", "1.0.0.1"]

  authentication_options {
    type                       = "certificate-authentication"
    root_certificate_chain_arn = local.certificate
  }

  connection_log_options {
    enabled = false
  }
}

locals {
  certificate = "arn:aws:acm:us-east-1:111122223333:certificate/office"
}
