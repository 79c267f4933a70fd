module "m" {
  source = "./m"
  providers = { null = null.other }
}
