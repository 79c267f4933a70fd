resource "terraform_data" "a" {
  provisioner "local-exec" { command = "echo ${self.id} ${var.nope}" }
}
resource "terraform_data" "b" {
  provisioner "local-exec" { command = self.nope }
}
resource "terraform_data" "c" {
  provisioner "local-exec" { 
    cmd = "x" 
  }
}
resource "terraform_data" "d" {
  provisioner "remote-exec" { inline = "x" }
  connection { 
    host = "x"
  }
}
