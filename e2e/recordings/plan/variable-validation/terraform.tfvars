
b = "y"
