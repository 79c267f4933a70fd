resource "null_resource" "r" {}
output "path" { value = "${path.module} ${path.root} ${terraform.workspace}" }
