resource "terraform_data" "key" {}

resource "aws_sqs_queue" "queue" {
  for_each = {
    managed        = { sse = true }
    managed_period = { sse = true, period = 600 }
    plain          = { sse = false }
    period_alone   = { period = 600 }
    key            = { key = "alias/queues" }
    key_period     = { key = "alias/queues", period = 600 }
    later_period   = { key = terraform_data.key.id, period = 600 }
  }
  name                              = each.key
  sqs_managed_sse_enabled           = try(each.value.sse, null)
  kms_master_key_id                 = lookup(each.value, "key", null)
  kms_data_key_reuse_period_seconds = lookup(each.value, "period", null)
}

resource "aws_s3_bucket_lifecycle_configuration" "filters" {
  bucket = "logs"

  rule {
    id     = "everything"
    status = "Enabled"
    filter {}
    transition {
      days          = 30
      storage_class = "GLACIER"
    }
  }

  rule {
    id     = "large"
    status = "Enabled"
    filter {
      object_size_greater_than = 1000
    }
    expiration {
      days = 90
    }
  }

  rule {
    id     = "tagged"
    status = "Enabled"
    filter {
      and {
        tags = { keep = "no", team = "web" }
      }
    }
    expiration {
      days = 7
    }
  }
}

resource "aws_autoscaling_group" "mixed" {
  for_each           = { none = [], some = ["t3.small"] }
  availability_zones = ["us-east-1a"]
  min_size           = 0
  max_size           = 2

  mixed_instances_policy {
    instances_distribution {
      spot_allocation_strategy = "capacity-optimized"
    }
    launch_template {
      launch_template_specification {
        launch_template_id = terraform_data.key.id
      }
      dynamic "override" {
        for_each = each.value
        content {
          instance_type = override.value
        }
      }
    }
  }
}

resource "aws_ecs_task_definition" "lower_case" {
  family = "web"
  container_definitions = jsonencode([{
    name         = "web"
    image        = "nginx"
    entrypoint   = ["sh"]
    portmappings = [{ containerport = 80 }]
  }])
}

data "aws_elb_service_account" "of" {
  for_each = toset([
    "ap-northeast-1", "ap-south-1", "ap-southeast-1", "ap-southeast-2", "ca-central-1", "eu-central-1", "eu-north-1",
    "eu-west-1", "eu-west-2", "eu-west-3", "sa-east-1", "us-east-1", "us-east-2", "us-west-1", "us-west-2",
  ])
  region = each.key
}

data "aws_cloudfront_log_delivery_canonical_user_id" "logs" {}

output "accounts" {
  value = {
    balancers  = { for region, account in data.aws_elb_service_account.of : region => account.arn }
    cloudfront = data.aws_cloudfront_log_delivery_canonical_user_id.logs.id
  }
}

resource "aws_instance" "own_interface" {
  ami           = "ami-0123456789abcdef0"
  instance_type = "t3.micro"

  network_interface {
    device_index         = 0
    network_interface_id = "eni-0123456789abcdef0"
  }
}

resource "random_string" "digits" {
  for_each = { old = { number = false }, new = { numeric = false }, neither = {} }
  length   = 8
  number   = try(each.value.number, null)
  numeric  = try(each.value.numeric, null)
}
