module "a" {
  source = "./m"
  count  = 2
  v      = count.index == 0 ? "new" : "old"
}
resource "terraform_data" "sorted" { for_each = toset(["10", "9", "a", "B", "é", "a b"]) }
module "z" {
  source   = "./m"
  for_each = toset(["10", "9"])
  v        = "old"
}
