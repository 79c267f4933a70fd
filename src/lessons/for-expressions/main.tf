locals {
  users = [
    { name = "cy", role = "admin" },
    { name = "bo", role = "reader" },
    { name = "ada", role = "admin" },
  ]
}

output "admins" {
  value = {
    for user in local.users : user.name => upper(user.name)
    if user.role == "admin"
  }
}
