resource "aws_sqs_queue" "work" {
  name = "work"

  tags = {
    Created = timestamp()
  }
}
