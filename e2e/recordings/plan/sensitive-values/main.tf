variable "s" {
  default   = { a = "x", b = "y" }
  sensitive = true
}
variable "n" {
  default   = 2
  sensitive = true
}
resource "terraform_data" "counted" {
  count = var.n
  input = count.index
}
resource "terraform_data" "each" {
  for_each = { a = var.s.a, b = "plain" }
  input    = { v = each.value, k = each.key }
}
resource "terraform_data" "set" { input = { s = toset([var.s.a, "z"]), o = 1 } }
resource "terraform_data" "reader" { input = terraform_data.each["a"].input }
resource "terraform_data" "same" { input = sensitive("x") }
resource "terraform_data" "from_same" { input = [terraform_data.same.input, terraform_data.same.output] }
resource "terraform_data" "null" { input = sensitive(null) }
resource "terraform_data" "unknown" { input = sensitive(terraform_data.set.id) }
module "m" {
  source = "./m"
  v      = { open = 1, shut = var.s.a }
}
resource "terraform_data" "module" { input = module.m }
output "nested" {
  value     = { a = var.s.a, b = 1 }
  sensitive = true
}
output "unhidden" { value = "a" }
