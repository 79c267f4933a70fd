resource "terraform_data" "fewer" { 
  count = 2 
  input = count.index
}
resource "terraform_data" "keys" { for_each = toset(["a", "c", "B"]) }
resource "terraform_data" "to_count" { count = 2 }
resource "terraform_data" "from_count" {}
resource "terraform_data" "to_each" { for_each = { a = 1 } }
resource "terraform_data" "each_to_one" {}
resource "terraform_data" "zero" { count = 0 }
module "m" {
  source = "./m"
  for_each = toset(["x", "z"])
}
module "n" {
  source = "./m"
  count = 1
}
output "same" { value = 1 }
output "changed" { value = [1, 3] }
output "new" { value = terraform_data.keys["c"].id }
output "nul" { value = null }
output "nownull" { value = null }
output "sens" { 
  value = "a" 
  sensitive = true
}
