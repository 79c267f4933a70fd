variable "engine" {}

resource "terraform_data" "ledger" {
  triggers_replace = "postgres${var.engine}"

  lifecycle {
    prevent_destroy = true
  }
}
