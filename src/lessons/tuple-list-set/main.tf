locals {
  ports = [80, "ssh", 443, 80]
}

output "as_tuple" {
  value = local.ports
}

output "as_list" {
  value = tolist(local.ports)
}

output "as_set" {
  value = toset(local.ports)
}
