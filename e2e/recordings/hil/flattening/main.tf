variable "known" {
  default = ["c", "a", "b"]
}

resource "aws_vpc" "v" {
  cidr_block = "10.0.0.0/16"
}

locals {
  unknown = ["a", "${aws_vpc.v.id}"]
}

variable "listeners" {
  default = [{ instance_port = 80, instance_protocol = "http", lb_port = 80, lb_protocol = "http" }]
}

resource "aws_vpc_dhcp_options" "bare" {
  domain_name_servers = "${var.known}"
}

resource "aws_vpc_dhcp_options" "bracketed" {
  domain_name_servers = ["${var.known}"]
}

resource "aws_vpc_dhcp_options" "spliced" {
  domain_name_servers = ["x", "${var.known}", "y"]
}

resource "aws_vpc_dhcp_options" "unknown" {
  domain_name_servers = ["${local.unknown}"]
}

resource "aws_vpc_dhcp_options" "nested" {
  domain_name_servers = [["a", "b"], ["c"]]
}

resource "aws_vpc_dhcp_options" "deeper" {
  domain_name_servers = [[["a", "b"]], ["c"]]
}

resource "aws_vpc_dhcp_options" "empty" {
  domain_name_servers = ["${split(",", join(",", list()))}"]
}

resource "aws_db_subnet_group" "unknown" {
  name = "a"
  subnet_ids = ["${local.unknown}"]
}

resource "aws_db_subnet_group" "collision" {
  name = "a"
  subnet_ids = ["plumless", "buckeroo", "", "é"]
}

resource "aws_elb" "bare" {
  subnets = ["a"]
  listener = "${var.listeners}"
}

resource "aws_elb" "bracketed" {
  subnets = ["a"]
  listener = ["${var.listeners}"]
}
