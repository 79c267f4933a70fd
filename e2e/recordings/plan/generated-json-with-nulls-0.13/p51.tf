resource "null_resource" "p51" {
  triggers = { v = jsonencode([{ "id" = (true ? null : tolist([{ "a" = "" }, { "a" = "10" }, { "a" = "[1, 2]" }, { "a" = "[1,  2]" }])), "b" = tolist([tomap({ "tags" = 80, "long_name" = -2.5, "b" = (true ? null : 12345678901234567890), "id" = 80 })]), "long_name" = { "b" = false, "a" = -2.5, "id" = [(true ? null : false), false, false], "tags" = tomap({ "a" = -2.5 }), "long_name" = "" }, "a" = [] }]) }
}
output "p51" {
  value = { "id" = (true ? null : tolist([{ "a" = "" }, { "a" = "10" }, { "a" = "[1, 2]" }, { "a" = "[1,  2]" }])), "b" = tolist([tomap({ "tags" = 80, "long_name" = -2.5, "b" = (true ? null : 12345678901234567890), "id" = 80 })]), "long_name" = { "b" = false, "a" = -2.5, "id" = [(true ? null : false), false, false], "tags" = tomap({ "a" = -2.5 }), "long_name" = "" }, "a" = [] }
}
