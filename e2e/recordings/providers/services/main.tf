resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }

resource "aws_lb" "web" {
  name    = "web"
  subnets = ["subnet-1", "subnet-2"]
  access_logs { bucket = "logs" }
}

resource "aws_lb" "tcp" {
  name               = "tcp"
  load_balancer_type = "network"
  idle_timeout       = 30
  subnet_mapping { subnet_id = aws_vpc.a.id }
  subnet_mapping { subnet_id = aws_vpc.a.arn }
}

resource "aws_lb_target_group" "web" {
  name     = "web"
  port     = 80
  protocol = "HTTP"
  vpc_id   = aws_vpc.a.id
  health_check { path = "/health" }
  stickiness { type = "lb_cookie" }
}

resource "aws_lb_target_group" "function" {
  name        = "function"
  target_type = "lambda"
}

resource "aws_lb_listener" "web" {
  load_balancer_arn = aws_lb.web.arn
  port              = 80
  protocol          = "http"
  default_action {
    type             = "redirect"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1"
    redirect {
      port        = "443"
      status_code = "HTTP_301"
    }
  }
}

resource "aws_lb_listener_rule" "web" {
  listener_arn = aws_lb_listener.web.arn
  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
  condition {
    path_pattern { values = ["/b", "/a"] }
  }
  condition {
    host_header { values = ["example.com"] }
  }
}

resource "aws_lambda_function" "a" {
  function_name = "a"
  role          = "arn:aws:iam::123456789012:role/a"
  s3_bucket     = "code"
  s3_key        = "a.zip"
  handler       = "index.handler"
  runtime       = "python3.8"
  publish       = true
  environment { variables = { VPC = aws_vpc.a.id, MODE = "" } }
  vpc_config {
    subnet_ids         = []
    security_group_ids = []
  }
}

resource "aws_db_instance" "a" {
  engine             = "Postgres"
  instance_class     = "db.t3.micro"
  allocated_storage  = 20
  username           = "shop"
  password           = "correct-horse"
  maintenance_window = "Mon:00:00-Mon:03:00"
}

resource "aws_db_parameter_group" "a" {
  family = "mysql8.0"
  parameter {
    name  = "character_set_server"
    value = "UTF8"
  }
  parameter {
    name         = "character_set_server"
    value        = "utf8"
    apply_method = "pending-reboot"
  }
}

resource "aws_ecs_service" "a" {
  name                = "a"
  task_definition     = "a:1"
  scheduling_strategy = "DAEMON"
  load_balancer {
    target_group_arn = aws_lb_target_group.web.arn
    container_name   = "web"
    container_port   = 80
  }
  network_configuration { subnets = [aws_vpc.a.id, "subnet-1"] }
}

resource "aws_security_group" "a" {
  ingress {
    from_port       = 0
    to_port         = 0
    protocol        = "all"
    security_groups = [aws_vpc.a.default_security_group_id]
  }
  egress = []
}

resource "aws_instance" "a" {
  ami             = "ami-1"
  instance_type   = "t3.micro"
  security_groups = []
  user_data       = base64encode("#!/bin/sh")
  credit_specification {}
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 5
  }
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 9
  }
}

resource "aws_sqs_queue" "a" {
  redrive_policy = "{ \"maxReceiveCount\": 4, \"deadLetterTargetArn\": \"a\" }"
}

data "aws_iam_policy_document" "empty" {}
data "aws_region" "here" {}
data "aws_partition" "here" {}

output "local" {
  value = [data.aws_iam_policy_document.empty, data.aws_region.here.description, data.aws_region.here.endpoint, data.aws_partition.here.dns_suffix]
}
