resource "null_resource" "a" { triggers = { a = 1 } }
output "known" { value = 1 }
output "unknown" { value = null_resource.a.id }
output "later" { value = null_resource.a.triggers }
output "part" { value = { a = 1, b = null_resource.a.id } }
output "secret" { 
  value = null_resource.a.id 
  sensitive = true
}
