module "one" { source = "./m" }
module "many" {
  source = "./m"
  count = 1
}
module "each" {
  source = "./m"
  for_each = { a = 1 }
}
locals {
  a = module.many.x
  b = module.one[0].x
  c = module.each["a"].nope
  d = module.many[0].nope
}
output "o" { value = [local.a, local.b, local.c, local.d] }
