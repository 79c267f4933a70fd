resource "null_resource" "a" {
  count = 2
}

resource "null_resource" "b" {
  count = "${length(null_resource.a.*.id)}"
}

resource "null_resource" "c" {
  triggers {
    a = "${null_resource.a.id}"
  }
}
