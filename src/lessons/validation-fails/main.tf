variable "ports" {
  type = map(number)

  validation {
    condition     = alltrue([for port in var.ports : port < 65536])
    error_message = "Each port must be below 65536."
  }
}

output "ports" {
  value = var.ports
}
