resource "aws_instance" "runner" {
  ami           = "ami-0123456789abcdef0"
  instance_type = "t3.small"

  root_block_device = {
    volume_size = 40
  }

  tags = {
    Name = "runner"
  }
}
