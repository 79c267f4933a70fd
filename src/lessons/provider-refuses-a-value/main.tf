variable "tenancy" {}

locals {
  tenancy = lower(var.tenancy)
}

resource "aws_vpc" "main" {
  cidr_block       = "10.0.0.0/16"
  instance_tenancy = local.tenancy
}
