import { isReplacement, type ResourceChange } from "../../plans/index.ts";

// No schema says which types hold data, so they are told by the end of their names, for any provider.
const DATA_STORE = new RegExp(
  `_(?:${[
    "bucket|table|database|db|dataset|keyspace|ledger|warehouse|datastore|data_store|volume|disk|snapshot",
    "file_?system|file_?share|storage_(?:account|container|share)|persistent_volume(?:_claim)?(?:_v1)?",
    "queue|stream|log_group|log_analytics_workspace|repository|container_registry|user_pool",
    "secret|vault|kms_(?:crypto_)?key|cache|cosmosdb_account|(?:sql|mongo)_(?:container|collection)",
    "(?:db|database|sql|redis|spanner|bigtable|filestore|rds|docdb|neptune|redshift|memorydb|msk|kafka|elasticache|alloydb)_(?:global_)?(?:instance|cluster|replication_group)",
    "(?:elasticsearch|opensearch)_domain|(?:mssql|mysql|postgresql|mariadb)_(?:flexible_)?server",
  ].join("|")})$`,
);

/** Types that end like a data store and are none. */
const LOOKALIKE = /route_table$|_log_stream$|^(?:kubernetes|github|helm)_.*secret$/;

/** Whether the change destroys something whose contents do not come back when it is created again. */
export function losesData({ action, instance }: ResourceChange): boolean {
  const destroys = action === "delete" || isReplacement(action);
  return destroys && instance.mode === "managed" && DATA_STORE.test(instance.type) && !LOOKALIKE.test(instance.type);
}
