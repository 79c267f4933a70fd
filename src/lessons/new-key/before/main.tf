variable "queues" {
  default = ["billing", "exports"]
}

resource "aws_sqs_queue" "work" {
  for_each = toset(var.queues)

  name = each.key
}
