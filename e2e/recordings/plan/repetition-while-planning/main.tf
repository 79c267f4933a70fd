resource "terraform_data" "x" {}
variable "n" { default = -1 }
resource "terraform_data" "a" { count = length(terraform_data.x.id) }
resource "terraform_data" "b" { for_each = toset([terraform_data.x.id]) }
resource "terraform_data" "c" { for_each = { (terraform_data.x.id) = 1 } }
resource "terraform_data" "d" { count = var.n }
resource "terraform_data" "e" { count = length(terraform_data.a) + var.n }
resource "terraform_data" "f" { input = terraform_data.f.id }
resource "terraform_data" "g" { 
  count = 2
  input = terraform_data.g[0].id 
}
resource "terraform_data" "h" { count = length(terraform_data.h) }
module "m" {
  source = "./m"
  count = length(terraform_data.x.id)
}
module "n" {
  source = "./m"
  v = count.index
}
module "o" {
  source = "./m"
  v = each.value
}
