terraform {
  required_providers {
    time       = { source = "hashicorp/time" }
    local      = { source = "hashicorp/local" }
    gcp        = { source = "hashicorp/google" }
    azurerm    = { source = "hashicorp/azurerm" }
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}

locals {
  group    = "/subscriptions/7c9e6679-7425-40de-944b-e07fc1f90ae7/resourceGroups/shop"
  instance = "https://www.googleapis.com/compute/v1/projects/shop/zones/us-east4-b/instances/web"
  manifest = <<-EOT
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      labels: {}
      creationTimestamp: null
    data:
      replicas: 2
      ratio: 1.5
      debug: yes
      day: 2025-01-02
      hosts: [a, 1]
  EOT
}

output "time" {
  value = [
    provider::time::rfc3339_parse("2027-01-01T00:30:07+02:00"),
    provider::time::unix_timestamp_parse(1735603200),
    provider::time::duration_parse("1h30m0.0015s"),
    can(provider::time::rfc3339_parse("2027-01-01")),
  ]
}

output "local" {
  value = [provider::local::direxists(path.module), provider::local::direxists("absent"), can(provider::local::direxists("main.tf"))]
}

output "google" {
  value = [
    provider::gcp::project_from_id(local.instance),
    provider::gcp::zone_from_id(local.instance),
    provider::gcp::name_from_id(local.instance),
    provider::gcp::region_from_id("projects/shop/regions/us-east4/subnetworks/a"),
    provider::gcp::location_from_id("projects/shop/locations/europe/services/a"),
    provider::gcp::region_from_zone("us-east4-b"),
    can(provider::gcp::region_from_id(local.instance)),
    can(provider::gcp::project_from_id("projects/shop")),
    can(provider::gcp::name_from_id("web")),
    can(provider::gcp::region_from_zone("us-east4")),
  ]
}

output "azurerm" {
  value = [
    provider::azurerm::parse_resource_id("${local.group}/providers/Microsoft.Network/virtualNetworks/main/subnets/web"),
    provider::azurerm::parse_resource_id("${local.group}/providers/Microsoft.Storage/storageAccounts/orders"),
    provider::azurerm::parse_resource_id(local.group),
    provider::azurerm::parse_resource_id("${local.group}/providers/Microsoft.Storage/storageAccounts/orders/providers/Microsoft.Authorization/locks/keep"),
    provider::azurerm::normalise_resource_id("/Subscriptions/7c9e6679-7425-40de-944b-e07fc1f90ae7/resourcegroups/Shop/PROVIDERS/Microsoft.Network/virtualNetworks/Main"),
    can(provider::azurerm::parse_resource_id("orders")),
  ]
}

output "kubernetes" {
  value = [
    provider::kubernetes::manifest_decode(local.manifest),
    provider::kubernetes::manifest_decode_multi("---\n${local.manifest}---\n# nothing\n---\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n"),
    provider::kubernetes::manifest_encode({
      apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a", labels = {} }
      data       = { text = "one\ntwo\n", flag = "true", old = "yes", port = "80", count = 2, list = ["a", { b = null }], none = [], empty = "" }
    }),
    provider::kubernetes::manifest_encode([{ apiVersion = "v1", kind = "A", metadata = { name = "a" } }, { apiVersion = "v1", kind = "B", metadata = { name = "b" } }]),
    can(provider::kubernetes::manifest_decode("name: a")),
    can(provider::kubernetes::manifest_decode("${local.manifest}---\n${local.manifest}")),
    can(provider::kubernetes::manifest_encode({ name = "a" })),
  ]
}
