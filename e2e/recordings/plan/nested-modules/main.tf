module "a" {
  source = "./outer"
  for_each = { x = 2, "y y" = 1, "$${z}" = 0 }
  n = each.value
}
module "b" {
  source = "./outer"
  count = 11
  n = count.index == 10 || count.index == 2 ? 1 : 0
}
module "ping" {
  source = "./pass"
  one = "start"
  two = module.pong.one
}
module "pong" {
  source = "./pass"
  one = module.ping.one
  two = module.ping.two
}
resource "null_resource" "z" { triggers = { v = module.pong.two, p = module.a["x"].paths[1], n = length(module.b), k = join(",", keys(module.a)) } }
output "all" { value = module.a }
output "splat" { value = module.b[*].paths }
