import { recalled, recorded } from "../../releases/index.ts";
import { get, textOf } from "../access.ts";
import type { Draft, Entry, Reading, Setup } from "../model.ts";
import { fromProvider, setting } from "../setting.ts";

export function regionOf(setup: Setup): string {
  return textOf(setting(setup, "region"));
}

export function partitionOf(region: string): { readonly partition: string; readonly suffix: string } {
  if (region.startsWith("cn-")) return { partition: "aws-cn", suffix: "amazonaws.com.cn" };
  return { partition: region.startsWith("us-gov-") ? "aws-us-gov" : "aws", suffix: "amazonaws.com" };
}

/** Each regional resource may name its region, and moves only by replacement. A saved one outranks the provider's. */
function planRegion(draft: Draft): void {
  const region = draft.schema.block.attributes.get("region");
  if (!region?.optional || !region.computed) return;
  const usual = setting(draft.setup, "region");
  if (get(draft.config, "region").kind === "null" && !textOf(draft.after("region")))
    draft.set("region", fromProvider(usual, draft.work.site.address));
  const adopted = !textOf(draft.before("region")) && textOf(draft.after("region")) === textOf(usual);
  if (!draft.creating && draft.changed("region") && !adopted) draft.replace(["region"]);
}

const DESCRIPTIONS = new Map(
  Object.entries({
    "US East": { "us-east-1": "N. Virginia", "us-east-2": "Ohio" },
    "US West": { "us-west-1": "N. California", "us-west-2": "Oregon" },
    Canada: { "ca-central-1": "Central" },
    "South America": { "sa-east-1": "Sao Paulo" },
    Europe: {
      "eu-west-1": "Ireland",
      "eu-west-2": "London",
      "eu-west-3": "Paris",
      "eu-central-1": "Frankfurt",
      "eu-north-1": "Stockholm",
      "eu-south-1": "Milan",
    },
    "Asia Pacific": {
      "ap-south-1": "Mumbai",
      "ap-northeast-1": "Tokyo",
      "ap-northeast-2": "Seoul",
      "ap-southeast-1": "Singapore",
      "ap-southeast-2": "Sydney",
    },
  }).flatMap(([area, places]) => Object.entries(places).map(([region, place]) => [region, `${area} (${place})`])),
);

export function regionIn({ config, setup }: Reading): string {
  return textOf(get(config, "region")) || regionOf(setup);
}

function readRegion(reading: Reading): Record<string, unknown> {
  const { config, work } = reading;
  const region =
    textOf(get(config, "name")) || /^ec2\.([^.]+)/.exec(textOf(get(config, "endpoint")))?.[1] || regionIn(reading);
  if (!DESCRIPTIONS.has(region))
    work.assume({
      id: `region:${region}`,
      text: `The description of the region ${region} is not known, so its name stands in.`,
    });
  return {
    id: region,
    name: region,
    region,
    endpoint: `ec2.${region}.${partitionOf(region).suffix}`,
    description: DESCRIPTIONS.get(region) ?? region,
  };
}

function readPartition({ setup }: Reading): Record<string, unknown> {
  const { partition, suffix } = partitionOf(regionOf(setup));
  return { id: partition, partition, dns_suffix: suffix, reverse_dns_prefix: suffix.split(".").reverse().join(".") };
}

function readArn({ config, fail }: Reading): Record<string, unknown> | undefined {
  const arn = textOf(get(config, "arn"));
  const [, partition, service, region, account, resource] =
    /^arn:([^:]*):([^:]*):([^:]*):([^:]*):(.*)$/s.exec(arn) ?? [];
  if (resource === undefined) fail("Invalid ARN Value");
  return { id: arn, partition, service, region, account, resource };
}

/** Outside China every principal has the same suffix. */
function readServicePrincipal(reading: Reading): Record<string, unknown> {
  const [service, region] = [textOf(get(reading.config, "service_name")), regionIn(reading)];
  const suffix = ["codedeploy", "elasticmapreduce", "logs", "ec2", "s3"].includes(service)
    ? partitionOf(region).suffix
    : "amazonaws.com";
  return { id: `${service}.${region}.${suffix}`, name: `${service}.${suffix}`, region, suffix };
}

const SEEN = recorded("aws 2.70.0, 3.55.0 and 6.46.0");
const RECALLED = recalled("the provider's documentation");

export const REGION: readonly Entry[] = [
  {
    types: ["*"],
    from: "6.0.0",
    evidence: recorded("aws 6.46.0"),
    plan: planRegion,
    fields: { region: { replaces: false } },
  },
  { types: ["data.aws_region"], evidence: SEEN, read: readRegion },
  { types: ["data.aws_partition"], evidence: SEEN, read: readPartition },
  { types: ["data.aws_arn"], evidence: RECALLED, read: readArn },
  { types: ["data.aws_service_principal"], evidence: RECALLED, read: readServicePrincipal },
];
