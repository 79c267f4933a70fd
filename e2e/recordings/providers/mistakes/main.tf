resource "aws_security_group" "conflict" {
  name        = "a"
  name_prefix = "b"
}

resource "aws_ecr_repository" "allowed" {
  name                 = "web"
  image_tag_mutability = "SOMETIMES"
}

resource "aws_lb_target_group" "nested" {
  port = 80.5
  health_check {
    healthy_threshold = 50
  }
}

resource "aws_db_subnet_group" "null_element" {
  subnet_ids = ["a", null]
}

resource "aws_iam_group" "required" {
  name = null
}

resource "aws_route53_resolver_endpoint" "in_a_set" {
  direction          = "INBOUND"
  security_group_ids = []
  ip_address { subnet_id = "a" }
  ip_address { subnet_id = "a" }
}

resource "aws_ssm_parameter" "type" {
  name  = "a"
  type  = "Text"
  value = "a"
}

resource "aws_launch_template" "nested_allowed" {
  placement {
    tenancy = "shared"
  }
}
