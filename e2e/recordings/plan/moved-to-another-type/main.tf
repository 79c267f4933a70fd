resource "terraform_data" "a" { triggers_replace = { v = "1" } }
resource "terraform_data" "b" { triggers_replace = tomap({ v = "1" }) }
resource "terraform_data" "c" {}
moved {
  from = null_resource.a
  to   = terraform_data.a
}
moved {
  from = null_resource.b
  to   = terraform_data.b
}
moved {
  from = null_resource.c
  to   = terraform_data.c
}
