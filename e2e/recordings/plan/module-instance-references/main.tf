module "many" {
  source = "./m"
  count = 1
}
module "each" {
  source = "./m"
  for_each = { a = 1 }
}
output "a" { value = module.many[1].x }
output "b" { value = module.each["b"].x }
output "c" { value = module.each.a.x.y }
