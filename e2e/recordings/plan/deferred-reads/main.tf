resource "aws_sqs_queue" "q" { name = "q" }
locals { name = aws_sqs_queue.q.name }
data "aws_iam_policy_document" "direct" { policy_id = aws_sqs_queue.q.name }
data "aws_iam_policy_document" "local" { policy_id = local.name }
data "aws_iam_policy_document" "unknown" { 
  statement { resources = [aws_sqs_queue.q.arn] } 
}
data "aws_iam_policy_document" "dep" { depends_on = [aws_sqs_queue.q] }
data "aws_iam_policy_document" "depdata" { depends_on = [data.aws_iam_policy_document.dep] }
data "aws_iam_policy_document" "refdata" { policy_id = data.aws_iam_policy_document.direct.policy_id }
data "aws_vpc" "cloud" { 
  tags = { a = aws_sqs_queue.q.id } 
  filter {
    name = "a"
    values = ["b"]
  }
}
resource "aws_sns_topic" "t" {
  policy = data.aws_iam_policy_document.local.json
}
