resource "null_resource" "counted" { count = 1 }
resource "null_resource" "keyed" { for_each = toset(["a"]) }
resource "null_resource" "was_counted" {}
resource "null_resource" "was_keyed" {}
resource "null_resource" "was_single" { for_each = toset(["a"]) }
resource "null_resource" "tainted" { triggers = { a = "1" } }
resource "null_resource" "deposed" {}
resource "null_resource" "edited" { triggers = { a = "1", b = null_resource.tainted.id, d = "", json = "{\"a\":1}" } }
resource "null_resource" "unknown" { triggers = null_resource.tainted.id == "" ? {} : { a = "1" } }
data "null_data_source" "later" { inputs = { id = null_resource.tainted.id } }
