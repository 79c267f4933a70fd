set = [3, "1", 3]
nn = null
nul = "first"
