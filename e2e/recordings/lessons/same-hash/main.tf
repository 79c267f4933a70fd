resource "aws_route53_resolver_endpoint" "inbound" {
  direction          = "INBOUND"
  security_group_ids = ["sg-0d15ea5e"]

  ip_address {
    subnet_id = "subnet-0a11"
    ip        = "10.0.1.10"
  }

  ip_address {
    subnet_id = "subnet-0a11"
    ip        = "10.0.1.11"
  }

  ip_address {
    subnet_id = "subnet-0b22"
    ip        = "10.0.2.10"
  }
}
