resource "aws_iam_user" "new" { name = "new" }
resource "aws_iam_user" "dot" {
  name = "dot"
  tags = { a = "2", b = "1" }
  lifecycle { ignore_changes = [tags.a] }
}
resource "aws_iam_user" "key" {
  name = "key"
  tags = { a = "2", b = "2" }
  lifecycle { ignore_changes = [tags["a"]] }
}
resource "aws_iam_user" "added" {
  name = "added"
  tags = { a = "1", b = "1", n = "1" }
  lifecycle { ignore_changes = [tags["n"]] }
}
resource "aws_iam_user" "dropped" {
  name = "dropped"
  tags = { a = "1" }
  lifecycle { ignore_changes = [tags["b"]] }
}
resource "aws_iam_user" "none" {
  name = "none"
  tags = null
  lifecycle { ignore_changes = [tags["b"]] }
}
resource "aws_iam_user" "whole" {
  name = "whole"
  tags = null
  lifecycle { ignore_changes = [tags] }
}
resource "aws_iam_user" "quoted" {
  name = "quoted"
  tags = { a = "2" }
  lifecycle { ignore_changes = ["tags"] }
}
resource "aws_iam_user" "unknown" {
  name = "unknown"
  tags = { a = aws_iam_user.new.arn, b = "1" }
  lifecycle { ignore_changes = [tags["a"]] }
}
