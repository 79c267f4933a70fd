resource "terraform_data" "p103" {
  triggers_replace = (true ? null : { "b" = { "long_name" = (true ? null : -2.5), "b" = tolist([]), "name" = "two words" }, "long_name" = { "x y" = { "id" = true } } })
}
output "p103" {
  value = (true ? null : { "b" = { "long_name" = (true ? null : -2.5), "b" = tolist([]), "name" = "two words" }, "long_name" = { "x y" = { "id" = true } } })
}
