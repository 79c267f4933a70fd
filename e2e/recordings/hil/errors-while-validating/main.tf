variable "l" {
  default = ["a"]
}

locals {
  both = "${true ? var.l : var.l}"
  subnet = "${cidrsubnet("10.0.0.0/16", 1, 3)}"
  order = "${"2.5" + length(1)}"
}

output "n" {
  value = 1
}

module "m" {
  source = "./m"
  s = "${var.l}"
}

resource "null_resource" "a" {
  triggers {
    a = "${toset(var.l)}"
  }
}

resource "null_resource" "b" {
  triggers {
    a = "${null_resource.b.id}"
  }
}
