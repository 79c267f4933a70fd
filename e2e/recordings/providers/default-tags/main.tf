provider "aws" {
  region = "eu-west-1"
  default_tags {
    tags = { Stage = "test", Skip = "a" }
  }
  ignore_tags {
    keys = ["Skip"]
  }
}

resource "aws_iam_user" "none" { name = "a" }

resource "aws_iam_user" "overrides" {
  name = "b"
  tags = { Stage = "live", Absent = null }
}

resource "aws_iam_user" "blank" {
  name = "c"
  tags = { Note = "" }
}

resource "aws_iam_user" "unknown" {
  name = "d"
  tags = { Owner = aws_iam_user.none.arn }
}

data "aws_iam_policy_document" "merged" {
  source_policy_documents = [jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Sid = "A", Effect = "Allow", Action = ["b", "a"], Principal = { AWS = ["1"] }, Condition = { Bool = { secure = "true" } } },
      { Sid = "B", Effect = "Allow", Action = "a", Principal = "*" },
    ]
  })]
  override_policy_documents = [jsonencode({ Statement = [{ Sid = "B", Effect = "Deny", Action = "c" }] })]
  statement {
    actions = ["d"]
    principals {
      type        = "*"
      identifiers = ["*"]
    }
  }
}

data "aws_default_tags" "here" {}

output "read" {
  value = [data.aws_iam_policy_document.merged.json, data.aws_default_tags.here.tags]
}
