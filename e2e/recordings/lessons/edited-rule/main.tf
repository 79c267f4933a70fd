resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = "vpc-0c0ffee0"

  ingress {
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
    cidr_blocks = ["0.0.0.0/0"]
  }

  ingress {
    protocol  = "tcp"
    from_port = 22
    to_port   = 22

    # The second range is new.
    cidr_blocks = ["192.0.2.0/24", "198.51.100.0/24"]
  }
}
