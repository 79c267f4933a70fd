resource "terraform_data" "a" {}
resource "terraform_data" "b" { input = "x" }
resource "terraform_data" "c" { for_each = toset(["p", "q"]) }
resource "terraform_data" "d" { triggers_replace = "x" }
resource "terraform_data" "e" {}
module "m" { source = "./m" }
import {
  to = terraform_data.a
  id = "id-a"
}
import {
  to = terraform_data.b
  id = "id-${1 + 1}"
}
import {
  for_each = { p = "1" }
  to = terraform_data.c[each.key]
  id = each.value
}
import {
  to = terraform_data.d
  id = "id-d"
}
import {
  to = terraform_data.e
  id = "already"
}
import {
  to = module.m.terraform_data.r
  id = "in"
}
