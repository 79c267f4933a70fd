variable "v" {}
resource "terraform_data" "r" {
  triggers_replace = var.v
  lifecycle { create_before_destroy = true }
}
output "id" { value = terraform_data.r.id }
