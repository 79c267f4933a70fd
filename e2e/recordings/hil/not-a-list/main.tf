variable "known" {
  default = ["c", "a", "b"]
}

resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
}

locals {
  unknown = ["a", "${aws_vpc.v.id}"]
}

resource "aws_vpc_dhcp_options" "bare" {
  domain_name_servers = "${local.unknown}"
}

resource "aws_vpc_dhcp_options" "split" {
  domain_name_servers = "${split(",", join(",", local.unknown))}"
}

resource "aws_vpc_dhcp_options" "text" {
  domain_name_servers = "subnet1"
}

resource "aws_vpc_dhcp_options" "nested" {
  domain_name_servers = ["${list(list("a", "b"), list("c"))}"]
}

resource "aws_vpc_dhcp_options" "nested_bare" {
  domain_name_servers = "${list(list("a", "b"), list("c"))}"
}

resource "aws_vpc_dhcp_options" "in_text" {
  domain_name_servers = ["x-${var.known}"]
}

resource "aws_elb" "map" {
  subnets = ["a"]
  listener = "${map("lb_port", "80")}"
}
