resource "terraform_data" "src" { 
  count = 2
  input = count.index == 0 ? "new" : "old" 
}
resource "terraform_data" "whole" {
  lifecycle { replace_triggered_by = [terraform_data.src] }
}
resource "terraform_data" "inst" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.src[count.index]] }
}
resource "terraform_data" "attr" {
  lifecycle { replace_triggered_by = [terraform_data.src[0].id] }
}
resource "terraform_data" "attr2" {
  triggers_replace = 2
  lifecycle { 
    replace_triggered_by = [terraform_data.src[0].output] 
    create_before_destroy = true
  }
}
resource "terraform_data" "fresh" {
  lifecycle { replace_triggered_by = [terraform_data.src] }
}
resource "terraform_data" "ign" {
  input = { a = 2, b = 2, c = 2 }
  lifecycle { ignore_changes = [input.a, input["b"]] }
}
resource "terraform_data" "ignmap" {
  input = tomap({ a = 2, c = 2, n = 2 })
  lifecycle { ignore_changes = [input["a"], input["b"], input["n"]] }
}
resource "terraform_data" "ignlist" {
  input = [2, 2]
  lifecycle { ignore_changes = [input[0]] }
}
resource "terraform_data" "ignall" {
  input = 2
  triggers_replace = 2
  lifecycle { ignore_changes = all }
}
resource "terraform_data" "ignrepl" {
  input = 2
  triggers_replace = 2
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "ignunknown" {
  input = terraform_data.fresh.id
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "ignsens" {
  input = sensitive(2)
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "tainted" { input = 1 }
resource "terraform_data" "sens" { input = { a = sensitive(1), b = 1 } }
resource "terraform_data" "unsens" { input = 1 }
