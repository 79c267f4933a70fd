import CRC32 from "crc-32";
import type { Block } from "../../../schema/index.ts";
import { fieldsOf, type Field } from "./fields.ts";

/** The argument that pulumi-aws names by itself, where that is not `name`; null where it names none. */
const AUTO_NAMED = new Map(
  Object.entries({
    aws_db_instance: "identifier",
    aws_directory_service_directory: null,
    aws_eks_fargate_profile: "fargateProfileName",
    aws_eks_node_group: "nodeGroupName",
    aws_elasticache_cluster: "clusterId",
    aws_elasticache_replication_group: "replicationGroupId",
    aws_elasticsearch_domain: "domainName",
    aws_key_pair: "keyName",
    aws_mq_broker: "brokerName",
    aws_msk_cluster: "clusterName",
    aws_opensearch_domain: "domainName",
    aws_route53_record: null,
    aws_s3_bucket: "bucket",
  }),
);

/** The types whose description Pulumi fills in, where Terraform would name itself. */
const DESCRIBED = new Map(
  Object.entries({
    aws_db_parameter_group: "description",
    aws_db_subnet_group: "description",
    aws_elasticache_subnet_group: "description",
    aws_route53_zone: "comment",
    aws_security_group: "description",
  }),
);

export function autoNamedField(type: string, block: Block): Field | undefined {
  const key = AUTO_NAMED.get(type);
  const field = key === null ? undefined : fieldsOf(block, type).find(key ?? "name");
  return field?.isInput && field.type.kind === "string" ? field : undefined;
}

/** The logical name and seven hex digits, which Pulumi draws at random and which here follow from `seed`. */
export function autoName(name: string, seed: string): string {
  return `${name}-${(CRC32.str(seed) >>> 4).toString(16).padStart(7, "0")}`;
}

export function ownDefaults(type: string, name: string): [key: string, text: string][] {
  if (type === "aws_s3_bucket_object" || type === "aws_s3_object") return [["key", name]];
  const key = DESCRIBED.get(type);
  return key ? [[key, "Managed by Pulumi"]] : [];
}
