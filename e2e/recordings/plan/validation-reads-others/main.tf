variable "a" {
  default = 1
  validation {
    condition = var.a < var.b
    error_message = "a ${var.a}"
  }
}
variable "b" { default = 0 }
variable "c" {
  default = 1
  validation {
    condition = var.c > local.l
    error_message = "c"
  }
}
variable "d" {
  default = "x"
  validation {
    condition = var.d
    error_message = "d"
  }
}
locals { l = 5 }
resource "terraform_data" "x" { count = var.a - 5 }
