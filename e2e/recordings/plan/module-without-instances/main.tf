module "m" { 
  source = "./m"
  count = 0
}
output "x" { value = 1 }
