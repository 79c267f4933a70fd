variable "queues" {
  type = list(string)

  # Until today: ["billing", "exports", "mail"]
  default = ["exports", "mail"]
}

resource "aws_sqs_queue" "work" {
  for_each = toset(var.queues)

  name = each.value
}

moved {
  from = aws_sqs_queue.work[1]
  to   = aws_sqs_queue.work["exports"]
}

moved {
  from = aws_sqs_queue.work[2]
  to   = aws_sqs_queue.work["mail"]
}
