resource "aws_instance" "a" {
  ami = ["x"]
  nope = 1
  root_block_device = { volume_size = 1 }
  tags { a = 1 }
  root_block_device {}
  root_block_device {}
  ebs_block_device {}
  ebs_block_device "x" {}
  timeouts {}
  timeouts {}
}
resource "aws_security_group" "b" {
  dynamic "nope" {
    for_each = []
    content {}
  }
  dynamic "ingress" {
    for_each = 1
    content {}
  }
  dynamic "ingress" {
    for_each = null
    content {}
  }
  dynamic "ingress" {
    content {}
  }
  dynamic "ingress" {
    for_each = []
  }
  dynamic "ingress" {
    for_each = []
    content {}
    content {}
  }
  dynamic "ingress" {
    for_each = []
    iterator = "x"
    content {}
  }
  dynamic "ingress" {
    for_each = []
    from_port = 1
    content {}
  }
}
resource "aws_security_group" "c" {
  ingress = [{ from_port = 1 }]
}
resource "aws_security_group" "d" {
  dynamic "ingress" {
    for_each = [1]
    iterator = it
    content { from_port = ingress.value }
  }
}
resource "aws_security_group" "e" {
  dynamic "ingress" {
    for_each = [1]
    content { from_port = each.value }
  }
}
resource "aws_security_group" "f" {
  dynamic "ingress" {
    for_each = [1]
    content { from_port = ingress.port }
  }
}
resource "aws_security_group" "g" {
  ingress = []
  ingress {}
}
resource "aws_security_group" "h" {
  dynamic "tags" {
    for_each = [1]
    content {}
  }
}
resource "aws_security_group" "i" {
  dynamic "ingress" {
    for_each = []
    content { nope = var.nope }
  }
}
resource "aws_ec2_client_vpn_endpoint" "j" {
  client_cidr_block = "10.0.0.0/22"
  server_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/server"
}
resource "aws_vpc" "k" { cidr_block = null }
resource "aws_instance" "ok" {
  ami = "a"
  instance_type = "b"
}
output "a" { value = aws_instance.ok.ebs_block_device[0].volume_size }
output "b" { value = aws_instance.ok.root_block_device.volume_size }
output "c" { value = aws_instance.ok.root_block_device[0].nope }
output "d" { value = aws_instance.ok.security_groups[0] }
output "e" { value = aws_instance.ok.tags.a.b }
output "f" { value = aws_instance.ok.timeouts.nope }
