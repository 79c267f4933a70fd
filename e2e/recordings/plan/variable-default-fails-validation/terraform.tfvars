a = "x"

b = "y"
zz = 1
