ports = {
  admin   = 8443
  metrics = 9090
  web     = 443
}
