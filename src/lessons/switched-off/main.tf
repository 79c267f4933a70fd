variable "keep_audit_log" {
  default = false
}

resource "aws_cloudwatch_log_group" "audit" {
  count = var.keep_audit_log ? 1 : 0

  name = "/shop/audit"
}
