variable "n" { type = number }
variable "s" {
  validation {
    condition = length(var.s) > 3
    error_message = "Too short."
  }
}
