variable "allowed" {
  type    = list(string)
  default = []
}

locals {
  sources = var.allowed == [] ? ["10.0.0.0/8"] : var.allowed
}

output "sources" {
  value = local.sources
}
