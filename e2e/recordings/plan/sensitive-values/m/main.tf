variable "v" { type = object({ open = number, shut = string }) }
output "pass" { value = var.v }
output "hidden" {
  value     = 1
  sensitive = true
}
