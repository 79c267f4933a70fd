variable "v" { default = [] }
locals { unused = var.v[0] }
module "m" { 
  source = "./m"
  v = var.v
}
