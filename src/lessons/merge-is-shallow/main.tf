locals {
  defaults = {
    replicas = 2
    logging  = { level = "info", days = 30 }
  }
  overrides = {
    logging = { level = "debug" }
  }
}

output "settings" {
  value = merge(local.defaults, local.overrides)
}
