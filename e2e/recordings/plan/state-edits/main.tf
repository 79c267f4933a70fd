resource "null_resource" "a" { triggers = { v = 2 } }
resource "null_resource" "to_count" { count = 2 }
resource "null_resource" "from_count" {}
resource "null_resource" "fewer" { count = 1 }
resource "null_resource" "keys" { for_each = toset(["a"]) }
resource "null_resource" "ign3" {
  triggers = { a = 2, b = 1 }
  lifecycle { ignore_changes = [triggers] }
}
resource "null_resource" "tainted" {}
output "a" { value = null_resource.a.id }
