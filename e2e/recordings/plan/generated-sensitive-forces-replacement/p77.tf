resource "terraform_data" "p77_new" {
}
resource "terraform_data" "p77" {
  triggers_replace = sensitive(tolist([tolist([tomap({ "id" = "two words", "tags" = "" }), tomap({ "long_name" = "b", "id" = "[1, 2]" }), tomap({ "tags" = "one\ntwo\nthree\n", "id" = terraform_data.p77_new.id, "name" = "two words" }), tomap({ "name" = "[1,  2]", "long_name" = "[1,  2]", "tags" = "one\n2\nthree", "a" = "one\n2\nthree" })])]))
}
output "p77" {
  value = sensitive(tolist([tolist([tomap({ "id" = "two words", "tags" = "" }), tomap({ "long_name" = "b", "id" = "[1, 2]" }), tomap({ "tags" = "one\ntwo\nthree\n", "id" = terraform_data.p77_new.id, "name" = "two words" }), tomap({ "name" = "[1,  2]", "long_name" = "[1,  2]", "tags" = "one\n2\nthree", "a" = "one\n2\nthree" })])]))
  sensitive = true
}
