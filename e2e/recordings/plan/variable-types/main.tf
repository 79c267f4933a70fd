variable "a" { type = number }
variable "d" { default = "x" }
module "m" {
  source = "./m"
  n = var.d
}
output "x" { value = [var.a, module.m.n] }
