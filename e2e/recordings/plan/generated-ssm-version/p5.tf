resource "aws_ssm_parameter" "p5" {
  name = "/a"
  type = "String"
  value = "one"
  description = "one"
}
