resource "aws_security_group" "a" {
  ingress {
    from_port       = 22
    to_port         = 22
    protocol        = "6"
    cidr_blocks     = ["10.2.0.0/16", "10.1.0.0/16"]
    security_groups = ["sg-2", "sg-1"]
    description     = "ssh"
  }
}

resource "aws_route_table" "a" {
  vpc_id = "vpc-1"

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = "igw-1"
  }

  route {
    cidr_block     = "10.0.0.0/8"
    nat_gateway_id = "nat-1"
  }
}

resource "aws_network_acl" "a" {
  vpc_id = "vpc-1"

  ingress {
    protocol   = "tcp"
    rule_no    = 100
    action     = "allow"
    cidr_block = "10.3.0.0/18"
    from_port  = 80
    to_port    = 80
  }
}

resource "aws_instance" "a" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  ebs_block_device {
    device_name = "/dev/sdf"
  }

  ephemeral_block_device {
    device_name  = "/dev/sdg"
    virtual_name = "ephemeral0"
  }
}

resource "aws_autoscaling_group" "a" {
  min_size = 1
  max_size = 1

  tag {
    key                 = "Name"
    value               = "a"
    propagate_at_launch = true
  }
}

resource "aws_db_parameter_group" "a" {
  family = "mysql8.0"

  parameter {
    name  = "character_set_server"
    value = "UTF8"
  }
}

resource "aws_elasticache_parameter_group" "a" {
  name   = "a"
  family = "redis5.0"

  parameter {
    name  = "activerehashing"
    value = "YES"
  }
}

resource "aws_ecs_service" "a" {
  name            = "a"
  task_definition = "a:1"

  load_balancer {
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1"
    container_name   = "web"
    container_port   = 80
  }
}

resource "aws_route53_record" "a" {
  zone_id = "Z1"
  name    = "app"
  type    = "A"

  alias {
    name                   = "Dualstack.Other.example.com."
    zone_id                = "Z2"
    evaluate_target_health = true
  }
}

resource "aws_route53_zone" "a" {
  name = "example.com"

  vpc {
    vpc_id = "vpc-1"
  }
}

resource "aws_route53_resolver_rule" "a" {
  domain_name = "example.com"
  rule_type   = "FORWARD"

  target_ip {
    ip = "10.0.0.2"
  }
}

resource "aws_lb_listener_rule" "a" {
  listener_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/a/1/2"

  action {
    type             = "forward"
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1"
  }

  condition {
    field  = "path-pattern"
    values = ["/a"]
  }

  condition {
    query_string {
      key   = "a"
      value = "b"
    }
  }
}
