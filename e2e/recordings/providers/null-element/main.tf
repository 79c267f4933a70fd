resource "aws_db_subnet_group" "set" {
  subnet_ids = ["a", null]
}

resource "aws_vpc_dhcp_options" "list" {
  ntp_servers = ["10.0.0.1", null]
}
