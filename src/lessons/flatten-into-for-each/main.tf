locals {
  teams = {
    shop = ["pay", "mail"]
    web  = ["mail"]
  }

  by_name = {
    for pair in flatten([
      for team, jobs in local.teams : [
        for job in jobs : { team = team, job = job }
      ]
    ]) : "${pair.team}-${pair.job}" => pair
  }
}

resource "aws_sqs_queue" "work" {
  for_each = local.by_name
  name     = each.key
  tags     = { team = each.value.team }
}
