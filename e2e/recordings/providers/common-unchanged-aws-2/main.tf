variable "v" { default = 0 }
locals {
  e      = var.v == 1
  assume = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = ["lambda.amazonaws.com", "ec2.amazonaws.com"] } }] })
}
resource "aws_vpc" "a" {
  cidr_block           = "10.0.0.0/16"
  enable_dns_hostnames = local.e
  tags                 = local.e ? null : { Name = "a" }
}
resource "aws_subnet" "a" {
  count             = 2
  vpc_id            = aws_vpc.a.id
  cidr_block        = "10.0.${count.index}.0/24"
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
  tags              = local.e ? { Name = "s", Blank = "" } : { Name = "s" }
}
resource "aws_internet_gateway" "a" { vpc_id = aws_vpc.a.id }
resource "aws_route_table" "a" {
  vpc_id = aws_vpc.a.id
  route {
    cidr_block = local.e ? "10.9.0.0/16" : "0.0.0.0/0"
    gateway_id = aws_internet_gateway.a.id
  }
  route {
    cidr_block = "10.8.0.0/16"
    gateway_id = aws_internet_gateway.a.id
  }
}
resource "aws_network_acl" "a" {
  vpc_id = aws_vpc.a.id
  ingress {
    protocol   = "tcp"
    rule_no    = 100
    action     = "allow"
    cidr_block = "10.3.0.0/18"
    from_port  = 80
    to_port    = local.e ? 81 : 80
  }
  egress {
    protocol   = "udp"
    rule_no    = 100
    action     = "allow"
    cidr_block = "10.3.0.0/18"
    from_port  = 53
    to_port    = 53
  }
}
resource "aws_security_group" "a" {
  name   = "a"
  vpc_id = aws_vpc.a.id
  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "6"
    cidr_blocks = local.e ? ["10.2.0.0/16", "10.1.0.0/16"] : ["10.1.0.0/16", "10.2.0.0/16"]
  }
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "TCP"
    description = local.e ? "web" : "tls"
    self        = true
  }
  egress {
    from_port   = 0
    to_port     = 0
    protocol    = "-1"
    cidr_blocks = ["0.0.0.0/0"]
  }
}
resource "aws_security_group" "b" {
  name_prefix = "b-"
  vpc_id      = aws_vpc.a.id
  description = local.e ? "other" : "first"
}
resource "aws_security_group_rule" "a" {
  security_group_id = aws_security_group.b.id
  type              = "ingress"
  from_port         = 0
  to_port           = 65535
  protocol          = "all"
  cidr_blocks       = ["10.0.0.0/8"]
}
resource "aws_instance" "a" {
  ami                    = "ami-12c6146b"
  instance_type          = local.e ? "t3.small" : "t3.micro"
  subnet_id              = aws_subnet.a[0].id
  vpc_security_group_ids = [aws_security_group.a.id]
  root_block_device { volume_size = local.e ? 30 : 20 }
}
resource "aws_instance" "b" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = local.e ? "#!/bin/sh\necho b\n" : "#!/bin/sh\necho a\n"
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = 10
  }
}
resource "aws_instance" "c" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
  ebs_block_device {
    device_name = "/dev/sdf"
    volume_size = local.e ? 20 : 10
  }
  dynamic "ebs_block_device" {
    for_each = local.e ? [1] : []
    content {
      device_name = "/dev/sdg"
      volume_size = 5
    }
  }
}
resource "aws_iam_role" "a" {
  name               = "a"
  assume_role_policy = local.assume
  description        = local.e ? null : "role"
}
data "aws_iam_policy_document" "base" {
  statement {
    sid       = "One"
    actions   = ["s3:Get*", "s3:List*"]
    resources = ["arn:aws:s3:::a/&{aws:username}/*", "arn:aws:s3:::b"]
    condition {
      test     = "StringLike"
      variable = "s3:prefix"
      values   = ["", "home/", "a<b"]
    }
    condition {
      test     = "Bool"
      variable = "aws:SecureTransport"
      values   = ["true"]
    }
  }
  statement {
    effect      = "Deny"
    not_actions = [local.e ? "iam:*" : "s3:*"]
    resources   = ["*"]
  }
}
data "aws_iam_policy_document" "bucket" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::whyplan-a/*"]
    principals {
      type        = "AWS"
      identifiers = ["arn:aws:iam::111111111111:root", "arn:aws:iam::222222222222:root"]
    }
    principals {
      type        = "AWS"
      identifiers = ["arn:aws:iam::333333333333:root"]
    }
    principals {
      type        = "Service"
      identifiers = ["logs.amazonaws.com"]
    }
  }
}
resource "aws_iam_role_policy" "a" {
  name   = "a"
  role   = aws_iam_role.a.id
  policy = data.aws_iam_policy_document.base.json
}
resource "aws_iam_policy" "a" {
  name   = "a"
  policy = data.aws_iam_policy_document.base.json
}
resource "aws_iam_role_policy_attachment" "a" {
  role       = aws_iam_role.a.name
  policy_arn = aws_iam_policy.a.arn
}
resource "aws_s3_bucket" "a" {
  bucket        = "whyplan-a"
  force_destroy = local.e
  versioning { enabled = true }
  lifecycle_rule {
    id      = "old"
    enabled = true
    transition {
      days          = local.e ? 60 : 30
      storage_class = "GLACIER"
    }
  }
}
resource "aws_s3_bucket_policy" "a" {
  bucket = aws_s3_bucket.a.id
  policy = data.aws_iam_policy_document.bucket.json
}
resource "aws_ecs_cluster" "a" { name = "a" }
resource "aws_ecs_task_definition" "a" {
  family                = "a"
  container_definitions = <<-J
    [{"name": "web", "image": "web:${var.v}", "cpu": 0, "memory": 128, "portMappings": [{"containerPort": 80}], "environment": [{"name": "Z", "value": "1"}, {"name": "A", "value": "2"}], "command": null},
     {"name": "agent", "image": "agent", "Memory": 64, "essential": false, "mountPoints": []}]
  J
  volume { name = "data" }
}
resource "aws_ecs_task_definition" "b" {
  family                = "b"
  container_definitions = jsonencode([{ name = "web", image = "web", memory = 128, portMappings = [{ containerPort = 80 }] }])
}
resource "aws_route53_zone" "a" {
  name    = "example.com."
  comment = local.e ? "b" : "a"
}
resource "aws_route53_record" "a" {
  zone_id = aws_route53_zone.a.zone_id
  name    = "WWW.example.com."
  type    = "A"
  ttl     = 300
  records = local.e ? ["10.0.0.3", "10.0.0.1"] : ["10.0.0.2", "10.0.0.1"]
}
resource "aws_route53_record" "b" {
  zone_id = aws_route53_zone.a.zone_id
  name    = "app"
  type    = "A"
  alias {
    name                   = "Dualstack.Other.example.com."
    zone_id                = "Z35SXDOTRQ7X7K"
    evaluate_target_health = local.e
  }
}
resource "aws_launch_template" "a" {
  name          = "web"
  image_id      = "ami-12c6146b"
  instance_type = local.e ? "t3.small" : "t3.micro"
}
resource "aws_launch_configuration" "a" {
  name          = "a"
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
  user_data     = local.e ? "b" : "a"
}
resource "aws_autoscaling_group" "a" {
  name                      = "a"
  min_size                  = 0
  max_size                  = local.e ? 3 : 2
  availability_zones        = ["us-east-1a", "us-east-1b"]
  wait_for_capacity_timeout = "0"
  launch_template {
    id      = aws_launch_template.a.id
    version = aws_launch_template.a.latest_version
  }
  tag {
    key                 = "Name"
    value               = local.e ? "b" : "a"
    propagate_at_launch = true
  }
  tag {
    key                 = "Team"
    value               = "x"
    propagate_at_launch = false
  }
}
resource "aws_dynamodb_table" "a" {
  name         = "items"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = "by"
    type = "S"
  }
  global_secondary_index {
    name            = "by-owner"
    hash_key        = "by"
    projection_type = local.e ? "KEYS_ONLY" : "ALL"
  }
}
resource "aws_ssm_parameter" "a" {
  name  = "/a"
  type  = "String"
  value = "v${var.v}"
}
resource "aws_ssm_parameter" "b" {
  name        = "/b"
  type        = "String"
  value       = "v"
  description = "d${var.v}"
}
resource "aws_sns_topic" "a" {
  name         = "a"
  display_name = local.e ? null : "x"
}
resource "aws_cloudwatch_log_group" "a" {
  name              = "a"
  retention_in_days = local.e ? null : 7
}
resource "aws_ecr_repository" "a" {
  name = "web"
  dynamic "image_scanning_configuration" {
    for_each = local.e ? [1] : []
    content { scan_on_push = true }
  }
}
resource "aws_acm_certificate" "a" {
  domain_name               = "example.com"
  subject_alternative_names = local.e ? ["b.example.com", "*.example.com"] : ["*.example.com"]
  validation_method         = "DNS"
}
