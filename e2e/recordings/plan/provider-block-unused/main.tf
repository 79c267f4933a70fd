provider "null" { foo = 1 }
provider "null" { 
  alias = "unused"
  bar = 1 
}
resource "null_resource" "a" {}
