variable "bucket" {
  type = object({
    name       = string
    versioning = optional(bool, false)
  })
}

output "versioning" {
  value = var.bucket.versioning
}
