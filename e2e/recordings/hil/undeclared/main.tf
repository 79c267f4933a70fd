module "m" {
  source = "./m"
  extra = "${module.m.none}"
}

resource "null_resource" "a" {
  depends_on = ["null_resource.none"]
  triggers {
    a = "${var.none} ${null_resource.gone.id} ${module.other.a}"
  }
}
