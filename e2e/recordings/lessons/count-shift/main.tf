variable "queues" {
  type = list(string)

  # Until today: ["billing", "exports", "mail"]
  default = ["exports", "mail"]
}

resource "aws_sqs_queue" "work" {
  count = length(var.queues)

  name = var.queues[count.index]
}
