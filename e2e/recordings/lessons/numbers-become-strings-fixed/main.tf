variable "tuned" {
  default = true
}

resource "aws_cloudwatch_event_target" "sweep" {
  rule = "nightly"
  arn  = "arn:aws:sqs:us-east-1:111122223333:sweep"

  input = var.tuned ? jsonencode({ mode = "sweep", batch = 250, dry_run = false }) : jsonencode({})
}
