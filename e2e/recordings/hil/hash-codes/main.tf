resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_autoscaling_group" "g" {
  name = "g"
  min_size = 1
  max_size = 1
  availability_zones = ["us-east-1a"]
  load_balancers = ["é", "1.1.1.1", "8.8.8.8"]
  initial_lifecycle_hook {
    name = "${aws_vpc.v.id}"
    lifecycle_transition = "t"
  }
}

resource "aws_waf_byte_match_set" "w" {
  name = "w"
  byte_match_tuples {
    text_transformation = "NONE"
    positional_constraint = "CONTAINS"
    field_to_match {
      type = "URI"
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "a" {
  alarm_name = "a"
  comparison_operator = "GreaterThanThreshold"
  evaluation_periods = 1
  threshold = 1.5
  metric_query {
    id = "m"
    return_data = true
    metric {
      metric_name = "n"
      period = 60
      stat = "Sum"
      dimensions = { a = 1, b = 2 }
    }
  }
}

resource "aws_route53_resolver_endpoint" "r" {
  direction = "INBOUND"
  security_group_ids = ["sg-1"]
  ip_address {
    subnet_id = "subnet-a"
  }
  ip_address {
    subnet_id = "subnet-b"
  }
}

resource "aws_ssm_parameter" "secret" {
  name = "s"
  type = "String"
  value = "hidden"
  tags {
    Vpc = "${aws_vpc.v.id}"
  }
}
