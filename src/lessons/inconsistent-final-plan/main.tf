resource "terraform_data" "release" {}

resource "aws_iam_user" "deployer" {
  name = "deployer"
  tags = {
    Release = terraform_data.release.id
  }
}
