variable "a" { default = 1 }
locals {
  a = var.b
  b = local.zz
  c = aws_x.y.id
  d = module.q.x
  e = count.index
  f = each.key
  g = each.value
  h = self.id
  i = path.foo
  j = terraform.env
  k = local.a
  l = [var.nope, foo_bar.baz]
  m = foo
  n = count.foo
  o = each.foo
  p = local.p
  q = [for x in [] : var.hidden]
  r = module.m.nope
  s = [bare, var.nope2]
  t = data.a.b.c
  u = terraform.foo
}
module "m" { source = "./m" }
output "o" { value = [local.b, local.c, local.d,local.e,local.f,local.g,local.h,local.i,local.j,local.k,local.l,local.m,local.n,local.o,local.p,local.q,local.r,local.s,local.t,local.u] }
