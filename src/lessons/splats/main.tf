resource "aws_sqs_queue" "counted" {
  count = 2
  name  = "jobs-${count.index}"
}

resource "aws_sqs_queue" "keyed" {
  for_each = toset(["mail", "sms"])
  name     = each.key
}

output "names" {
  value = aws_sqs_queue.counted[*].name
}
