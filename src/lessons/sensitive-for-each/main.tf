variable "logins" {
  type      = map(string)
  sensitive = true
  default   = { reports = "placeholder-1", billing = "placeholder-2" }
}

locals {
  users = toset(keys(var.logins))
}

resource "terraform_data" "account" {
  for_each = local.users
  input    = each.key
}
