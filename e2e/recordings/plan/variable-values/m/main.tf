variable "nn" {
  default = "fallback"
  nullable = false
}
variable "nul" { default = "fallback" }
variable "s" { type = map(string) }
output "nn" { value = var.nn }
output "nul" { value = var.nul }
output "s" { value = var.s }
output "hidden" {
  value = 1
  sensitive = true
}
