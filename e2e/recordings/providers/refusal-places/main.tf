resource "aws_iam_role" "a" {
  assume_role_policy = "{}"
  inline_policy {
    name   = "a"
    policy = "x"
  }
}

resource "aws_security_group" "b" {
  ingress {
    from_port   = 1
    to_port     = 1
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.1/8"]
  }
}

resource "aws_security_group_rule" "c" {
  type = "ingress"
  from_port   = 1
  to_port     = 1
  protocol    = "tcp"
  security_group_id = "x"
  cidr_blocks = [
    "10.0.0.0/8",
    "10.0.0.1/8",
  ]
}

resource "aws_lb_listener" "d" {
  load_balancer_arn = "arn:aws:s3:::x"
  default_action {
    type = "redirect"
    redirect {
      status_code = "x"
    }
  }
  default_action {
    type = "redirect"
    redirect {
      status_code = "HTTP_301"
    }
  }
}

resource "aws_cloudwatch_metric_alarm" "e" {
  alarm_name = "a"
  comparison_operator = "GreaterThanThreshold"
  evaluation_periods = 1
  metric_name = "a"
  alarm_actions = [
    "topic",
  ]
}

resource "aws_cloudwatch_event_target" "f" {
  rule = "a"
  arn = "arn:aws:s3:::x"
  ecs_target {
    task_definition_arn = "arn:aws:s3:::x"
    capacity_provider_strategy {
      capacity_provider = "a"
      weight = -1
    }
  }
}

resource "aws_vpc_security_group_ingress_rule" "i" {
  security_group_id = "x"
  ip_protocol = "tcp"
  cidr_ipv4 = "10.0.0.1/8"
}
