import { recalled, guessedFrom, recorded } from "../../releases/index.ts";
import { get } from "../access.ts";
import type { ResourceDiff, TypeRules, FieldRules, Suppress } from "../model.ts";
import { hashOf } from "../rules/datum.ts";

export const STORAGE_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  resourceAwsDbParameterHash: { hash: hashOf("name ^value") },
  resourceAwsElasticacheParameterHash: { hash: hashOf("name value") },
  // With automatic upgrades, the configured version may be the beginning of the real one.
  suppressAwsDbEngineVersionDiffs: {
    suppress: (old, next, { top }) =>
      top("auto_minor_version_upgrade") === "true" && old.startsWith(next) && next !== "",
  },
};

/** Storage that grew by itself, within the allowed maximum, is not shrunk again. */
const grownStorage: Suppress = (old, next, { top }) =>
  Number(old) > Number(next) && Number(top("max_allocated_storage")) > Number(next);

function planParameterVersion(diff: ResourceDiff): void {
  if (get(diff.config, "value").kind !== "null" && diff.changed("value")) diff.setUnknown("version");
}

export const STORAGE: readonly TypeRules[] = [
  {
    types: ["aws_db_parameter_group", "aws_rds_cluster_parameter_group"],
    from: "3.33.0",
    evidence: guessedFrom("aws 3.55.0"),
    fields: { parameter: { hash: hashOf("^name ^apply_method value") } },
  },
  {
    types: ["aws_ssm_parameter"],
    from: "3.72.0",
    evidence: guessedFrom("aws 6.46.0"),
    customizeDiff: planParameterVersion,
  },
  {
    types: ["aws_dynamodb_table"],
    evidence: recorded("aws 2.70.0"),
    fields: { attribute: { hash: hashOf("name") }, local_secondary_index: { hash: hashOf("name") } },
  },
  {
    types: ["aws_db_instance"],
    evidence: recalled("the provider's documentation"),
    fields: { allocated_storage: { suppress: grownStorage } },
  },
  {
    types: ["aws_elasticache_replication_group"],
    until: "5.0.0",
    evidence: recalled("the API's reference for PreferredCacheClusterAZs"),
    fields: { availability_zones: { order: { why: "The first zone gets the primary node." } } },
  },
];
