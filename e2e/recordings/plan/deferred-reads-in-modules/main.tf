resource "terraform_data" "q" { input = "q" }
locals { name = terraform_data.q.input }
module "m" {
  source = "./m"
  depends_on = [terraform_data.q]
}
module "n" { source = "./m" }
module "o" {
  source = "./m"
  v = terraform_data.q.input
}
data "aws_partition" "after_module" { depends_on = [module.o] }
data "aws_partition" "after_n" { depends_on = [module.n] }
data "aws_partition" "after_local" { depends_on = [local.name] }
data "aws_partition" "condition" { 
  lifecycle {
    precondition {
      condition = local.name != ""
      error_message = "x"
    }
  }
}
check "c" {
  data "aws_partition" "scoped" {}
  assert {
    condition = data.aws_partition.scoped.partition == "aws"
    error_message = "x"
  }
}
