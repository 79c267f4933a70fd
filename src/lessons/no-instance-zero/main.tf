variable "with_gateway" {
  default = true
}

resource "terraform_data" "gateway" {
  count = var.with_gateway ? 1 : 0
  input = "nat"
}

output "gateway" {
  value = terraform_data.gateway[0].input
}
