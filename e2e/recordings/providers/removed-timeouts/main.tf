resource "aws_ecr_repository" "alone" {
  name                 = "alone"
  image_tag_mutability = "MUTABLE"
}

resource "aws_ecr_repository" "with_edit" {
  name                 = "with_edit"
  image_tag_mutability = "IMMUTABLE"
}

resource "aws_ecr_repository" "changed" {
  name                 = "changed"
  image_tag_mutability = "IMMUTABLE"

  timeouts {
    delete = "1m"
  }
}

resource "aws_ecr_repository" "replaced" {
  name                 = "replaced"
  image_tag_mutability = "MUTABLE"
}
