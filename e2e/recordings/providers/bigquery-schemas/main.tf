provider "google" {
  project      = "shop-demo"
  access_token = "test"
}

resource "google_bigquery_table" "respelled" {
  dataset_id = "shop"
  table_id   = "respelled"
  schema     = jsonencode([{ name = "r", type = "RECORD", fields = [{ name = "b", type = "INTEGER" }, { name = "a", type = "STRING" }] }, { name = "c", type = "FLOAT64", policyTags = { names = [] } }, { name = "b", type = "int64", description = "" }, { name = "a", type = "STRING", mode = "nullable" }])
}

resource "google_bigquery_table" "described" {
  dataset_id = "shop"
  table_id   = "described"
  schema     = jsonencode([{ name = "a", type = "STRING", description = "New" }])
}

resource "google_bigquery_table" "column_added" {
  dataset_id = "shop"
  table_id   = "column_added"
  schema     = jsonencode([{ name = "a", type = "STRING" }, { name = "b", type = "INTEGER" }])
}

resource "google_bigquery_table" "required_added" {
  dataset_id = "shop"
  table_id   = "required_added"
  schema     = jsonencode([{ name = "a", type = "STRING" }, { name = "b", type = "STRING", mode = "REQUIRED" }])
}

resource "google_bigquery_table" "relaxed" {
  dataset_id = "shop"
  table_id   = "relaxed"
  schema     = jsonencode([{ name = "a", type = "STRING" }])
}

resource "google_bigquery_table" "tightened" {
  dataset_id = "shop"
  table_id   = "tightened"
  schema     = jsonencode([{ name = "a", type = "STRING", mode = "REQUIRED" }])
}

resource "google_bigquery_table" "retyped" {
  dataset_id = "shop"
  table_id   = "retyped"
  schema     = jsonencode([{ name = "a", type = "BOOL" }])
}

resource "google_bigquery_table" "field_added" {
  dataset_id = "shop"
  table_id   = "field_added"
  schema     = jsonencode([{ name = "r", type = "RECORD", fields = [{ name = "a", type = "STRING" }, { name = "b", type = "INTEGER" }] }])
}

resource "google_bigquery_table" "field_dropped" {
  dataset_id = "shop"
  table_id   = "field_dropped"
  schema     = jsonencode([{ name = "r", type = "RECORD", fields = [{ name = "a", type = "STRING" }] }])
}

resource "google_bigquery_table" "external_dropped" {
  dataset_id = "shop"
  table_id   = "external_dropped"
  schema     = jsonencode([{ name = "a", type = "STRING" }])

  external_data_configuration {
    autodetect  = false
    source_uris = ["gs://shop/a"]
  }
}

resource "google_bigquery_table" "external_respelled" {
  dataset_id = "shop"
  table_id   = "external_respelled"

  external_data_configuration {
    autodetect  = false
    source_uris = ["gs://shop/a"]
    schema      = jsonencode([{ name = "b", type = "INT64" }])
  }
}

resource "google_bigquery_table" "external_reordered" {
  dataset_id = "shop"
  table_id   = "external_reordered"

  external_data_configuration {
    autodetect  = false
    source_uris = ["gs://shop/a"]
    schema      = jsonencode([{ name = "b", type = "INTEGER" }, { name = "a", type = "STRING" }])
  }
}

resource "google_bigquery_table" "external_unwritten" {
  dataset_id = "shop"
  table_id   = "external_unwritten"

  external_data_configuration {
    autodetect  = false
    source_uris = ["gs://shop/b"]
  }
}
