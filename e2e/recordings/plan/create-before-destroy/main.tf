resource "terraform_data" "base" { triggers_replace = 2 }
resource "terraform_data" "refusing" {
  triggers_replace = 2
  lifecycle { create_before_destroy = false }
}
resource "terraform_data" "of_removed" { triggers_replace = 2 }
resource "terraform_data" "of_shrunk" { triggers_replace = 2 }
resource "terraform_data" "once_kept" { triggers_replace = 2 }
resource "terraform_data" "counting" { triggers_replace = 2 }
module "m" {
  source = "./m"
  v      = [terraform_data.base.id, terraform_data.refusing.id]
}
resource "terraform_data" "after_module" {
  triggers_replace = module.m.id
}
resource "terraform_data" "shrunk" {
  count = 0
}
resource "terraform_data" "none" {
  count = 0
  input = terraform_data.counting.id
  lifecycle { create_before_destroy = true }
}
