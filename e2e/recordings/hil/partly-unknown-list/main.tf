variable "known" {
  default = ["c", "a", "b"]
}

resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
}

locals {
  unknown = ["a", "${aws_vpc.v.id}"]
}

module "m" {
  source = "./m"
  list = ["a", "${aws_vpc.v.id}"]
}

resource "aws_sqs_queue" "of_local" {
  name = "${local.unknown[0]}"
}
