resource "aws_iam_user" "deployer" {
  name = "deployer"
  tags = {
    Release = "2024-06"
  }
}
