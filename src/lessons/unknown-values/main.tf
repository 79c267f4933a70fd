resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

output "summary" {
  value = {
    name  = upper(aws_sqs_queue.jobs.name)
    label = "queue ${aws_sqs_queue.jobs.arn}"
    count = length([aws_sqs_queue.jobs.arn, "spare"])
  }
}
