resource "aws_ssm_parameter" "p" {
  name = "p"
  type = "String"
  value = "secret"
}
resource "aws_sns_topic" "t" { display_name = aws_ssm_parameter.p.value }
resource "aws_mq_broker" "b" {
  broker_name = "b"
  engine_type = "ActiveMQ"
  engine_version = "5.15.0"
  host_instance_type = "mq.t2.micro"
  user {
    username = "u"
    password = "passwordpassword"
  }
}
