resource "aws_subnet" "app" {
  count = 2

  vpc_id     = "vpc-0c0ffee0"
  cidr_block = "10.0.${count.index}.0/24"
}

resource "aws_route_table_association" "app" {
  for_each = { for index, value in aws_subnet.app[*].id : index => value }

  subnet_id      = each.value
  route_table_id = "rtb-0a11"
}
