variable "networks" {
  default = "net-a41,net-b52"
}

# An invented provider, whose API trims the ids that it is given.
resource "example_server" "worker" {
  count = 2

  network_id = split(",", var.networks)[count.index]
}
