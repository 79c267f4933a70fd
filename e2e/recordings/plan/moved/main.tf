resource "terraform_data" "c" { input = "chain" }
moved {
  from = terraform_data.b
  to = terraform_data.c
}
moved {
  from = terraform_data.a
  to = terraform_data.b
}
resource "terraform_data" "keyed" { 
  for_each = toset(["x", "y"]) 
  input = each.key
}
moved {
  from = terraform_data.keyed[0]
  to = terraform_data.keyed["x"]
}
module "new" { 
  source = "./m" 
  count = 2
}
moved {
  from = module.old
  to = module.new
}
module "one" { 
  source = "./m" 
  for_each = { k = 1 }
}
moved {
  from = module.one
  to = module.one["k"]
}
module "in" { source = "./m" }
moved {
  from = terraform_data.outside
  to = module.in.terraform_data.new
}
moved {
  from = terraform_data.lost
  to = terraform_data.nowhere
}
resource "terraform_data" "taken" {}
moved {
  from = terraform_data.blocked
  to = terraform_data.taken
}
resource "terraform_data" "repl2" { triggers_replace = 2 }
moved {
  from = terraform_data.repl
  to = terraform_data.repl2
}
