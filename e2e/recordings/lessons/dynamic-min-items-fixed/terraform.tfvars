subnets = ["subnet-0a11", "subnet-0b22"]
