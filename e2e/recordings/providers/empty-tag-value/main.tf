resource "aws_autoscaling_group" "new" {
  name                 = "new"
  min_size             = 1
  max_size             = 1
  launch_configuration = "web"
  vpc_zone_identifier  = ["subnet-1"]

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true },
    { key = "Spot", value = "", propagate_at_launch = true },
  ]
}

resource "aws_autoscaling_group" "kept" {
  name                 = "kept"
  min_size             = 1
  max_size             = 2
  launch_configuration = "web"
  vpc_zone_identifier  = ["subnet-1"]

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true },
    { key = "Spot", value = "", propagate_at_launch = true },
  ]
}

resource "aws_autoscaling_group" "joined" {
  name                 = "joined"
  min_size             = 1
  max_size             = 1
  launch_configuration = "web"
  vpc_zone_identifier  = ["subnet-1"]

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true },
    { key = "Spot", value = "", propagate_at_launch = true },
    { key = "Team", value = "shop", propagate_at_launch = true },
  ]
}

resource "aws_autoscaling_group" "emptied" {
  name                 = "emptied"
  min_size             = 1
  max_size             = 1
  launch_configuration = "web"
  vpc_zone_identifier  = ["subnet-1"]

  tags = [
    { key = "Name", value = "web", propagate_at_launch = true },
    { key = "Spot", value = "", propagate_at_launch = true },
  ]
}
