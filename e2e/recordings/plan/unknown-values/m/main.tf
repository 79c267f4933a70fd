variable "list" { type = list(string) }
variable "object" { type = object({ id = optional(string, "d"), other = optional(number, 1) }) }
resource "terraform_data" "r" {
  count = length(var.list)
  input = var.list[count.index]
}
output "object" { value = var.object }
output "has_id" { value = var.object.id != null }
output "ids" { value = terraform_data.r[*].id }
