resource "terraform_data" "a" { count = 1 }
resource "terraform_data" "b" {}
resource "terraform_data" "c" {}
import {
  to = terraform_data.a[3]
  id = "a"
}
import {
  to = terraform_data.b
  id = terraform_data.c.id
}
