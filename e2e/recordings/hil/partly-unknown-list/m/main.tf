variable "list" {
  type = "list"
}

resource "aws_sqs_queue" "known" {
  name = "${var.list[0]}"
}

resource "aws_sqs_queue" "unknown" {
  name = "${var.list[1]}"
}

resource "aws_sqs_queue" "through_element" {
  name = "${element(var.list, 0)}"
}
