variable "none" { default = [] }
variable "one" { default = [1] }
resource "aws_security_group" "never_made" {
  dynamic "ingress" {
    for_each = var.none
    content { from_port = aws_nope.x.port }
  }
}
resource "aws_security_group" "made" {
  dynamic "ingress" {
    for_each = var.one
    iterator = it
    content {
      from_port = ingress.value
      to_port   = [][0]
    }
  }
}
resource "aws_security_group" "each" {
  dynamic "ingress" {
    for_each = var.one
    content { from_port = each.value }
  }
}
