variable "queues" {
  type = list(object({ name = string, days = number }))
  default = [
    { name = "orders", days = 4 },
    { name = "refunds", days = 14 },
    { name = "drafts", days = 0 },
  ]
}

locals {
  kept = [for queue in var.queues : queue if queue.days > 0]
}

resource "terraform_data" "queue" {
  for_each = local.kept
  input    = each.value.days
}
