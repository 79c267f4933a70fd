variable "v" { default = "x" }
data "aws_iam_policy_document" "p" { policy_id = var.v }
output "p" { value = data.aws_iam_policy_document.p.json }
