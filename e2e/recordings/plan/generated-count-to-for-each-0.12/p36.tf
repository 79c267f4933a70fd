resource "null_resource" "p36_a" {
  for_each = toset(["10"])
  triggers = { v = "v2" }
}
resource "null_resource" "p36_c" {
  for_each = toset(["9","x"])
  triggers = { v = join(",", values(null_resource.p36_a)[*].id) }
}
