variable "s" {
  default = "x"
  sensitive = true
}
variable "e" {
  default = "x"
  ephemeral = true
}
output "a" { value = var.s }
output "b" { value = var.e }
output "c" { 
  value = 1 
  ephemeral = true
}
resource "terraform_data" "a" {
  input = {
    a = 1
    b = var.e
  }
}
resource "terraform_data" "b" { count = length(var.e) }
module "m" {
  source = "./m"
  v = var.e
}
