# Without ingress blocks, the group keeps the rules that it has.
resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = "vpc-0c0ffee0"
}

resource "aws_vpc_security_group_ingress_rule" "ssh_branch" {
  security_group_id = aws_security_group.web.id
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
  cidr_ipv4         = "198.51.100.0/24"
}
