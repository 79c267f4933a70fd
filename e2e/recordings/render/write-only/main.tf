resource "aws_ssm_parameter" "edited" {
  name      = "edited"
  type      = "String"
  value     = "a"
  overwrite = true
}
resource "aws_ssm_parameter" "created" {
  name  = "created"
  type  = "String"
  value = "a"
}
