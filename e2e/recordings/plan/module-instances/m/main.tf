variable "v" {}
resource "terraform_data" "r" { input = var.v }
resource "terraform_data" "t" {
  lifecycle { replace_triggered_by = [terraform_data.r.input] }
}
data "terraform_remote_state" "s" {
  count      = var.v == "new" ? 1 : 0
  backend    = "local"
  config     = { path = "x" }
  depends_on = [terraform_data.r]
}
