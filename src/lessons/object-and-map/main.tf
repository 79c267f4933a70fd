locals {
  server = {
    zone   = "a"
    size   = 2
    public = true
  }
}

output "as_object" {
  value = local.server
}

output "as_map" {
  value = tomap(local.server)
}
