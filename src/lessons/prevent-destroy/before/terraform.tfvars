engine = 16
