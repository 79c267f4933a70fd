resource "aws_waf_ipset" "now_hidden" {
  name = "now_hidden"
  ip_set_descriptors {
    type  = "IPV4"
    value = sensitive("10.0.0.0/8")
  }
  ip_set_descriptors {
    type  = "IPV4"
    value = "10.2.0.0/16"
  }
}
resource "aws_vpc_dhcp_options" "parts" {
  domain_name = sensitive("b")
  ntp_servers = ["10.0.0.1", sensitive("10.0.0.2")]
  tags        = { same = sensitive("a"), edited = sensitive("c"), added = sensitive("d") }
}
resource "aws_ssm_parameter" "same" {
  name        = "same"
  type        = "String"
  value       = "a"
  description = "now described"
}
resource "aws_mq_broker" "users" {
  broker_name        = "users"
  engine_type        = "ActiveMQ"
  engine_version     = "5.15.0"
  host_instance_type = "mq.t2.micro"
  user {
    username = "admin"
    password = "a-long-password"
  }
}
resource "aws_cloudwatch_log_group" "empty_beside_secret" {
  name       = sensitive("logs")
  kms_key_id = ""
}
