variable "n" { type = number }
variable "s" {
  validation {
    condition = length(var.s) > 3
    error_message = "Too short."
  }
}
variable "t" {
  default = "a"
  validation {
    condition = length(var.t) > 3 || false
    error_message = "Too short."
  }
}
