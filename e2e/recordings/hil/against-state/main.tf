resource "null_resource" "changed" {
  triggers {
    a = "new"
    b = "same"
  }
}

resource "null_resource" "tainted" {
  triggers {
    a = "x"
  }
}

resource "null_resource" "ignored" {
  triggers {
    a = "new"
  }
  lifecycle {
    ignore_changes = ["triggers"]
  }
}

resource "null_resource" "shrunk" {
  count = 1
  triggers {
    a = "${count.index}"
  }
}

resource "null_resource" "grown" {
  count = 2
  triggers {
    a = "${count.index}"
  }
}
