resource "null_resource" "a" {
}

data "null_data_source" "later" {
  inputs {
    a = "${null_resource.a.*.id[0]}"
  }
}

data "null_data_source" "now" {
  inputs {
    a = "b"
  }
}

resource "null_resource" "b" {
  triggers {
    a = "${data.null_data_source.now.outputs["a"]}"
  }
}
