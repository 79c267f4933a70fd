variable "word" {
  type      = string
  default   = "example"
  sensitive = true
}

locals {
  settings = {
    host   = "db.internal"
    url    = "db.internal/${var.word}"
    length = length(var.word)
  }
}

resource "terraform_data" "app" {
  input = local.settings
}
