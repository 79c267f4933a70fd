variable "pool" {
  type    = object({ name = string, workers = number })
  default = { name = "batch", workers = 8 }
}

output "workers" {
  value = try(var.pool.wokers, 1)
}
