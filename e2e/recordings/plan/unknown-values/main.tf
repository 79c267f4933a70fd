resource "terraform_data" "new" { input = ["a", "b"] }
resource "terraform_data" "updated" { input = ["a", "c"] }
resource "terraform_data" "refined" { input = "id-${terraform_data.new.id}" }
resource "terraform_data" "not_null" { count = terraform_data.new.id != null ? 1 : 0 }
resource "terraform_data" "prefix" { input = startswith(terraform_data.refined.input, "id-") }
resource "terraform_data" "tuple" { count = length(terraform_data.updated.output) }
resource "terraform_data" "values" {
  for_each = { a = terraform_data.new.id }
  input    = each.value
}
resource "terraform_data" "chain" {
  for_each = terraform_data.values
  input    = each.value.output
}
resource "terraform_data" "clock" { triggers_replace = timestamp() }
module "m" {
  source = "./m"
  list   = [terraform_data.new.id, "x"]
  object = { id = terraform_data.new.id }
}
output "m" { value = module.m }
