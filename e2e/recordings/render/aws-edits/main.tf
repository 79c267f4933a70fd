resource "aws_security_group" "web" {
  name = "web"
  tags = { Name = "web", Team = "a" }
  dynamic "ingress" {
    for_each = [22, 443, 8080]
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = [ingress.value == 8080 ? aws_vpc_dhcp_options.dns.id : "10.0.0.0/8"]
      description = ""
      self        = false
    }
  }
}
resource "aws_dynamodb_table" "table" {
  name         = "table"
  hash_key     = "a"
  billing_mode = "PAY_PER_REQUEST"
  attribute {
    name = "a"
    type = "S"
  }
  ttl {
    attribute_name = "t"
    enabled        = true
  }
  point_in_time_recovery { enabled = false }
}
resource "aws_s3_bucket" "logs" {
  bucket = "logs"
  versioning { enabled = true }
  cors_rule {
    allowed_methods = ["GET", "POST"]
    allowed_origins = ["a", "b", "c", "d", "e", ""]
  }
  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["z"]
  }
}
resource "aws_vpc_dhcp_options" "dns" {
  domain_name         = timestamp()
  domain_name_servers = ["10.0.0.2", "10.0.0.1"]
  ntp_servers         = ["10.0.0.3"]
  tags                = { empty = "" }
}
resource "aws_ssm_parameter" "secret" {
  name        = "secret"
  type        = "String"
  value       = "b"
  description = "one\n2\n"
}
resource "aws_iam_user_group_membership" "groups" {
  user   = "u"
  groups = ["a", "d", "e", aws_vpc_dhcp_options.dns.id]
}
resource "aws_cloudwatch_log_group" "created" {
  name       = "created"
  kms_key_id = ""
}
