variable "flag" {
  default = true
}

variable "sizes" {
  default = { small = 1.50, large = 010 }
}

resource "null_resource" "a" {
  triggers {
    flag = "${var.flag}"
    sizes = "${jsonencode(var.sizes)}"
    halved = "${7 / 2} ${7 / 2.0}"
    octal = "${"010" + 1}"
    padded = "${format("%02d", var.flag)}"
    netmask = "${cidrnetmask("fd00::/56")}"
    power = "${pow(2.5, 1.5)}"
    "${var.flag}" = "$$ $${kept}"
  }
}
