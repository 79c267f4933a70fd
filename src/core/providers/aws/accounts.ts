import { recorded } from "../../releases/index.ts";
import type { Entry, Reading } from "../model.ts";
import { partitionOf, regionIn } from "./region.ts";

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

function readBalancerAccount(reading: Reading): Record<string, unknown> | undefined {
  const id = BALANCER_ACCOUNTS.get(regionIn(reading));
  return id === undefined ? undefined : { id, arn: `arn:aws:iam::${id}:root` };
}

function readCloudFrontLogsUser(reading: Reading): Record<string, unknown> | undefined {
  return partitionOf(regionIn(reading)).partition === "aws-cn" ? undefined : { id: CLOUDFRONT_LOGS_USER };
}

const evidence = recorded("aws 6.46.0");

/** Data sources for AWS's own accounts, which the provider answers from a table. */
export const ACCOUNTS: readonly Entry[] = [
  { types: ["data.aws_elb_service_account"], evidence, read: readBalancerAccount },
  { types: ["data.aws_cloudfront_log_delivery_canonical_user_id"], evidence, read: readCloudFrontLogsUser },
];
