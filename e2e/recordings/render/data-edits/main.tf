resource "terraform_data" "parts" {
  input = { kept = "a", hidden = sensitive("B"), shown = "c", now_hidden = sensitive("d"), both = sensitive("E"), list = ["a", "b", sensitive("c")] }
}
resource "terraform_data" "triggered" { triggers_replace = ["a", "c"] }
resource "terraform_data" "unknown_trigger" { triggers_replace = terraform_data.triggered.id }
resource "terraform_data" "empty" { input = [""] }
resource "terraform_data" "nulled" {}
resource "terraform_data" "first" {
  triggers_replace = 2
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "follower" {
  input = "same"
  lifecycle { replace_triggered_by = [terraform_data.triggered] }
}
resource "terraform_data" "created" { input = { a = "", b = {}, c = "[]", d = "x\ny", e = sensitive(null) } }
