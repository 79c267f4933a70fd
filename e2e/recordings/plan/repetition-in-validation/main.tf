resource "terraform_data" "a" { count = -1 }
resource "terraform_data" "b" { count = 1.5 }
resource "terraform_data" "c" { count = "x" }
resource "terraform_data" "d" { count = null }
resource "terraform_data" "e" { count = [1] }
resource "terraform_data" "f" { count = true }
resource "terraform_data" "g" { for_each = ["a"] }
resource "terraform_data" "h" { for_each = toset([1]) }
resource "terraform_data" "i" { for_each = toset(["a", null]) }
resource "terraform_data" "j" { for_each = null }
resource "terraform_data" "k" { for_each = "a" }
resource "terraform_data" "l" { for_each = sensitive({a=1}) }
resource "terraform_data" "m" { for_each = toset([]) }
resource "terraform_data" "n" { for_each = [] }
resource "terraform_data" "o" { count = count.index }
variable "l" { 
  type = list(string) 
  default = []
}
resource "terraform_data" "p" { for_each = var.l }
