resource "aws_security_group" "web" {
  name = "web"

  egress {
    from_port       = 5432
    to_port         = 5432
    protocol        = "tcp"
    security_groups = [aws_security_group.store.id]
  }
}

resource "aws_security_group" "store" {
  name = "store"

  ingress {
    from_port       = 5432
    to_port         = 5432
    protocol        = "tcp"
    security_groups = [aws_security_group.web.id]
  }
}
