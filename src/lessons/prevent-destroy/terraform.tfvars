engine = 17
