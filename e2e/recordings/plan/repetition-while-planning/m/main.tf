variable "v" { default = 1 }
resource "terraform_data" "x" { input = var.v }
