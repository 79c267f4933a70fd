bucket = {
  name      = "contracts"
  versoning = true
}
