# An invented provider, whose service picks a pool if none is given.
resource "example_volume" "scratch" {
  size = 40
}
