provider "google" {
  project      = "shop-demo"
  access_token = "test"
}

resource "google_service_account" "worker" {
  account_id = "worker"
}

resource "google_pubsub_subscription" "push" {
  for_each = { alone = {}, beside = { team = "web" } }
  name     = each.key
  topic    = "orders"

  push_config {
    push_endpoint = "https://example.com"
    attributes    = merge({ x-goog-version = "v1" }, each.value)
  }
}

resource "google_sql_database" "blank" {
  name      = "orders"
  instance  = "main"
  charset   = ""
  collation = ""
}
