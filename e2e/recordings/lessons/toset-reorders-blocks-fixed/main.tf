locals {
  placement = [
    { type = "binpack", field = "memory" },
    { type = "spread", field = "attribute:ecs.availability-zone" },
  ]
}

resource "aws_ecs_service" "api" {
  name            = "api"
  task_definition = "api:1"

  dynamic "ordered_placement_strategy" {
    for_each = local.placement
    iterator = strategy
    content {
      type  = strategy.value.type
      field = strategy.value.field
    }
  }
}
