variable "slow" {
  type    = bool
  default = false
}

resource "aws_sqs_queue" "jobs" {
  name                       = "jobs"
  visibility_timeout_seconds = var.slow ? 900 : null
}
