resource "aws_vpc" "v" { cidr_block = "10.0.0.0/16" }
locals { unknown = split(",", aws_vpc.v.id) }
resource "aws_security_group" "attr" {
  dynamic "ingress" {
    for_each = local.unknown
    content {
      from_port = 1
      to_port = 1
      protocol = "tcp"
      cidr_blocks = [ingress.value]
    }
  }
  dynamic "egress" {
    for_each = { b = 2, a = 1 }
    iterator = e
    content {
      from_port = e.value
      to_port = e.value
      protocol = "tcp"
      description = e.key
    }
  }
}
resource "aws_lb_listener_rule" "nested" {
  listener_arn = "arn:aws:elasticloadbalancing:us-east-1:111122223333:listener/x"
  dynamic "action" {
    for_each = toset(["b", "a"])
    content {
      type = "fixed-response"
      dynamic "fixed_response" {
        for_each = [action.key]
        content {
          content_type = "text/plain"
          message_body = "${action.value}-${fixed_response.key}"
        }
      }
    }
  }
  condition {
    dynamic "host_header" {
      for_each = local.unknown
      content { values = ["a"] }
    }
  }
}
resource "aws_instance" "list" {
  ami = "a"
  instance_type = "b"
  dynamic "root_block_device" {
    for_each = local.unknown
    content { volume_size = 1 }
  }
  dynamic "ebs_block_device" {
    for_each = [aws_vpc.v.id, "b"]
    content { device_name = ebs_block_device.value }
  }
}
