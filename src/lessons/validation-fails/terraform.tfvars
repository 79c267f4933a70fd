ports = {
  admin   = 8443
  metrics = 90900
  web     = 443
}
