variable "v" {}
locals { unused = var.v[1] }
output "unused" { value = var.v[2] }
