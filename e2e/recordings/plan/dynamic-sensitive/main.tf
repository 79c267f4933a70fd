variable "s" {
  default = ["a", "b"]
  sensitive = true
}
resource "aws_instance" "list" {
  ami = "a"
  instance_type = "b"
  dynamic "root_block_device" {
    for_each = [var.s[0]]
    content { volume_type = "gp2" }
  }
  dynamic "ebs_block_device" {
    for_each = var.s
    content { device_name = ebs_block_device.value }
  }
  dynamic "credit_specification" {
    for_each = slice(var.s, 0, 1)
    content { cpu_credits = "standard" }
  }
}
