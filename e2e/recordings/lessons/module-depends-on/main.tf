resource "aws_cloudwatch_log_group" "audit" {
  name = "audit"
}

module "jobs" {
  source     = "./jobs"
  depends_on = [aws_cloudwatch_log_group.audit]
}
