with_gateway = false
