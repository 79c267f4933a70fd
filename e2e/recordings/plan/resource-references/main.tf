resource "terraform_data" "one" {}
resource "terraform_data" "many" { count = 2 }
resource "terraform_data" "each" { for_each = { a = 1 } }
output "a" { value = terraform_data.one[0].id }
output "b" { value = terraform_data.many.id }
output "c" { value = terraform_data.each.a.id }
output "d" { value = terraform_data.one.nope }
output "e" { value = terraform_data.many.count }
output "f" { value = terraform_data.one.id.foo }
output "g" { value = terraform_data.many[0]["id"] }
output "h" { value = terraform_data.one["id"] }
output "i" { value = terraform_data.one.id[0] }
output "j" { value = [for x in terraform_data.one.id : x] }
resource "terraform_data" "dep" { depends_on = [terraform_data.one.id] }
resource "terraform_data" "dep2" { depends_on = [terraform_data.none] }
resource "terraform_data" "dep3" { depends_on = [local.none] }
resource "terraform_data" "arg" { 
  nope = 1 
  block {}
  id = "x"
}
resource "terraform_data" "ign" {
  lifecycle { ignore_changes = [nope] }
}
resource "terraform_nope" "x" {}
data "terraform_data" "x" {}
resource "terraform_data" "ro" { 
  id = "x"
}
