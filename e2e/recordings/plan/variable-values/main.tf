variable "o" {
  type = map(object({ a = optional(string, "d"), n = optional(object({ x = optional(number, 1), y = optional(list(string), []) }), {}), z = optional(bool) }))
  default = { p = {}, q = { a = null, n = { x = "5" }, extra = 1 } }
}
variable "any" {
  type = list(any)
  default = [1, "a", true]
}
variable "set" { type = set(number) }
variable "nn" {
  default = "fallback"
  nullable = false
}
variable "nul" { default = "fallback" }
module "m" {
  source = "./m"
  nn = null
  nul = null
  s = { k = sensitive("x"), j = "y" }
}
output "o" { value = [var.o, var.any, var.set, var.nn, var.nul, module.m.nn, module.m.nul, module.m.s.j] }
output "hidden" { 
  value = module.m.hidden 
  sensitive = true
}
