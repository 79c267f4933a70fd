resource "aws_elasticache_replication_group" "carts" {
  replication_group_id = "carts"
  description          = "Shopping carts"
  node_type            = "cache.t3.small"
  num_cache_clusters   = 3

  # A zone for each of the three nodes.
  availability_zones = ["us-east-1a", "us-east-1b", "us-east-1a"]
}
