resource "aws_eip" "relay" {
  tags = {
    Name = "mail-relay"
    Team = "platform"
  }
}
