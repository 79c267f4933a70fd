resource "aws_subnet" "a" {
  vpc_id     = "vpc-0c0ffee0"
  cidr_block = "10.0.1.0/24"
}

module "balancer" {
  source  = "./balancer"
  subnets = ["${aws_subnet.a.id}", "subnet-0b22"]
}
