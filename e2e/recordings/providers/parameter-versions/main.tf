resource "terraform_data" "a" {}

resource "aws_ssm_parameter" "unknown" {
  name = "unknown"
  type = "String"
  value = terraform_data.a.id
}

resource "aws_ssm_parameter" "changed" {
  name = "changed"
  type = "String"
  value = "two"
}

resource "aws_ssm_parameter" "described" {
  name = "described"
  type = "String"
  value = "one"
  description = "new"
}

resource "aws_ssm_parameter" "insecure" {
  name = "insecure"
  type = "String"
  insecure_value = "two"
}

resource "aws_ssm_parameter" "undescribed" {
  name = "undescribed"
  type = "String"
  value = "one"
  description = terraform_data.a.id
}

resource "aws_ssm_parameter" "tiered" {
  name = "tiered"
  type = "String"
  value = "one"
  tier = "Advanced"
}
