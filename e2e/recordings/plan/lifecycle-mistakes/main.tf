resource "terraform_data" "a" {
  triggers_replace = 2
  lifecycle { prevent_destroy = true }
}
resource "terraform_data" "b" {
  count = 1
  lifecycle { prevent_destroy = true }
}
resource "terraform_data" "c" {
  lifecycle { replace_triggered_by = [terraform_data.d[4]] }
}
resource "terraform_data" "d" { count = 1 }
resource "terraform_data" "e" { count = 0 }
resource "terraform_data" "f" {
  lifecycle { replace_triggered_by = [terraform_data.e] }
}
