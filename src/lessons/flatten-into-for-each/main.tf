locals {
  teams = {
    shop = ["pay", "mail"]
    web  = ["mail"]
  }
}

resource "aws_sqs_queue" "work" {
  for_each = {
    for pair in flatten([
      for team, jobs in local.teams : [
        for job in jobs : { team = team, job = job }
      ]
    ]) : "${pair.team}-${pair.job}" => pair
  }

  name = each.key
  tags = { team = each.value.team }
}
