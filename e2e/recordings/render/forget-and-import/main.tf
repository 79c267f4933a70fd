removed {
  from = terraform_data.forgotten
  lifecycle { destroy = false }
}
resource "terraform_data" "new" { input = "same" }
resource "terraform_data" "new_edited" { input = "b" }
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
moved {
  from = terraform_data.old_edited
  to   = terraform_data.new_edited
}
moved {
  from = terraform_data.old_lost
  to   = terraform_data.nowhere
}
resource "terraform_data" "imported" {}
import {
  to = terraform_data.imported
  id = "one"
}
resource "terraform_data" "imported_replaced" { triggers_replace = 1 }
import {
  to = terraform_data.imported_replaced
  id = "two"
}
