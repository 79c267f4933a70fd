resource "null_resource" "a" {
  count = 0
}

locals {
  first = "${element(null_resource.a.*.id, 0)}"
}
