locals { bad = [][0] }
output "o" { value = local.bad }
