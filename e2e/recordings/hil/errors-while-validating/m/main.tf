variable "s" {}

output "s" {
  value = "${var.s}"
}
