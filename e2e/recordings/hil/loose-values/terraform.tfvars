sizes = {
  medium = 5
}
