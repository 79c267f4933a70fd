variable "a" { type = number }
variable "b" {}
output "x" { value = local.nope }
