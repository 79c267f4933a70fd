variable "b" {
  type = string
  validation {
    condition = length(var.b) > 3
    error_message = "Too short."
  }
}
variable "c" {
  default = "x"
  validation {
    condition = length(var.c) > 3
    error_message = "Too short."
  }
}
variable "d" { default = "x" }
module "m" {
  source = "./m"
  n = var.d
  s = var.d
}
