variable "n" { type = number }
module "in" {
  source = "../inner"
  count = var.n
}
resource "null_resource" "r" { count = var.n > 1 ? 1 : 0 }
output "paths" { value = module.in[*].path }
