variable "v" { default = 1 }
resource "terraform_data" "a" {
  lifecycle {
    precondition {
      condition     = var.v == 2
      error_message = "no"
    }
    precondition {
      condition     = var.v == 3
      error_message = "no"
    }
  }
}
resource "terraform_data" "b" {
  count = 2
  input = count.index
  lifecycle {
    postcondition {
      condition     = self.input == 0
      error_message = "no ${self.input}"
    }
  }
}
resource "terraform_data" "c" {
  lifecycle {
    precondition {
      condition     = var.v == 1 ? null : true
      error_message = "no"
    }
  }
}
output "o" {
  value = 1
  precondition {
    condition     = var.v == 2
    error_message = "no"
  }
}
check "c" {
  assert {
    condition     = var.v == 2
    error_message = "no"
  }
}
check "d" {
  assert {
    condition     = [1][var.v] == 2
    error_message = "no"
  }
}
