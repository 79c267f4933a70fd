import { recalled, recorded } from "../../releases/index.ts";
import { get, textOf } from "../access.ts";
import type { Model, DataRead } from "../model.ts";
import { partitionOf, regionOf } from "./region.ts";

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

/** The accounts from which load balancers write their logs. For another region, the data source gets a stand-in. */
const BALANCER_ACCOUNTS = new Map(
  Object.entries({
    "ap-northeast-1": "582318560864",
    "ap-south-1": "718504428378",
    "ap-southeast-1": "114774131450",
    "ap-southeast-2": "783225319266",
    "ca-central-1": "985666609251",
    "eu-central-1": "054676820928",
    "eu-north-1": "897822967062",
    "eu-west-1": "156460612806",
    "eu-west-2": "652711504416",
    "eu-west-3": "009996457667",
    "sa-east-1": "507241528517",
    "us-east-1": "127311923021",
    "us-east-2": "033677994240",
    "us-west-1": "027434742980",
    "us-west-2": "797873946194",
  }),
);

const CLOUDFRONT_LOGS_USER = "c4c1ede66af53448b93c283ce9448c4ba468c9432aa01d700d3878632f77d2d0";

function regionIn({ config, setup }: DataRead): string {
  return textOf(get(config, "region")) || regionOf(setup);
}

/** For a result that is different in each region. */
function assumedRegion(reading: DataRead): string {
  const region = regionIn(reading);
  if (![reading.config, reading.setup.config].some((block) => textOf(get(block, "region")))) {
    const text = `The aws provider block names no region, so it is taken to be ${region}.`;
    reading.restOn({ id: "the aws region", text });
  }
  return region;
}

function readRegion(reading: DataRead): Record<string, unknown> {
  const { config, work } = reading;
  const region =
    textOf(get(config, "name")) || /^ec2\.([^.]+)/.exec(textOf(get(config, "endpoint")))?.[1] || assumedRegion(reading);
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

function readPartition({ setup }: DataRead): Record<string, unknown> {
  const { partition, suffix } = partitionOf(regionOf(setup));
  return { id: partition, partition, dns_suffix: suffix, reverse_dns_prefix: suffix.split(".").reverse().join(".") };
}

function readArn({ config, fail }: DataRead): Record<string, unknown> | undefined {
  const arn = textOf(get(config, "arn"));
  const [, partition, service, region, account, resource] =
    /^arn:([^:]*):([^:]*):([^:]*):([^:]*):(.*)$/s.exec(arn) ?? [];
  if (resource === undefined) fail("Invalid ARN Value");
  return { id: arn, partition, service, region, account, resource };
}

/** Outside China every principal has the same suffix. */
function readServicePrincipal(reading: DataRead): Record<string, unknown> {
  const [service, region] = [textOf(get(reading.config, "service_name")), regionIn(reading)];
  const suffix = ["codedeploy", "elasticmapreduce", "logs", "ec2", "s3"].includes(service)
    ? partitionOf(region).suffix
    : "amazonaws.com";
  return { id: `${service}.${region}.${suffix}`, name: `${service}.${suffix}`, region, suffix };
}

function readBalancerAccount(reading: DataRead): Record<string, unknown> | undefined {
  const id = BALANCER_ACCOUNTS.get(assumedRegion(reading));
  return id === undefined ? undefined : { id, arn: `arn:aws:iam::${id}:root` };
}

function readCloudFrontLogsUser(reading: DataRead): Record<string, unknown> | undefined {
  return partitionOf(regionIn(reading)).partition === "aws-cn" ? undefined : { id: CLOUDFRONT_LOGS_USER };
}

const SEEN = recorded("aws 2.70.0, 3.55.0 and 6.46.0");
const SEEN_LATELY = recorded("aws 6.46.0");
const RECALLED = recalled("the provider's documentation");

/** Data sources that the provider answers from its own tables. */
export const MODEL: Model = {
  entries: [
    { types: ["data.aws_region"], evidence: SEEN, read: readRegion },
    { types: ["data.aws_partition"], evidence: SEEN, read: readPartition },
    { types: ["data.aws_arn"], evidence: RECALLED, read: readArn },
    { types: ["data.aws_service_principal"], evidence: RECALLED, read: readServicePrincipal },
    { types: ["data.aws_elb_service_account"], evidence: SEEN_LATELY, read: readBalancerAccount },
    {
      types: ["data.aws_cloudfront_log_delivery_canonical_user_id"],
      evidence: SEEN_LATELY,
      read: readCloudFrontLogsUser,
    },
  ],
};
