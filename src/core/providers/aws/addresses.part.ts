import { documented, recalled, recorded } from "../../releases/index.ts";
import { isTrue, isZero } from "../access.ts";
import { DIGITS } from "../apply/invent.ts";
import type { TypeRules, Exchange, Model } from "../model.ts";

const types = ["aws_eip"];

/** An account without EC2-Classic gives a VPC address whether or not one was asked for. */
function isClassic(exchange: Exchange): boolean {
  return exchange.setup.cloud.ec2Classic === true && !isTrue(exchange.sent("vpc"));
}

function wantsTags(exchange: Exchange): boolean {
  return exchange.creating && !isZero(exchange.sent("tags"));
}

function allocate(exchange: Exchange, classic: boolean): void {
  const host = 1 + Number(exchange.chance("host", 2, DIGITS));
  const [address, allocation] = [`203.0.113.${host}`, `eipalloc-${exchange.chance("id", 17)}`];
  exchange.fill({
    id: classic ? address : allocation,
    allocation_id: allocation,
    association_id: "",
    carrier_ip: "",
    customer_owned_ip: "",
    domain: classic ? "standard" : "vpc",
    public_dns: `ec2-203-0-113-${host}.compute-1.amazonaws.com`,
    public_ip: address,
    public_ipv4_pool: "amazon",
    vpc: !classic,
  });
  exchange.answer("customer_owned_ipv4_pool", exchange.text("customer_owned_ipv4_pool") ?? "");
}

function refuseAfterAllocating(exchange: Exchange): void {
  if (!wantsTags(exchange) || !isClassic(exchange)) return;
  exchange.answer("tags", {});
  exchange.fail("tags can not be set for an EIP in EC2 Classic", true);
}

function dropTags(exchange: Exchange): void {
  if (!wantsTags(exchange) || isTrue(exchange.sent("vpc")) || isClassic(exchange)) return;
  exchange.drop("tags", {
    text: "The provider sends the tags only if a VPC address was asked for. None was, yet this account gives one, and no second call tags it.",
    fixedIn: "3.37.0",
    avoidedBy: "vpc = true",
  });
}

function refuseFirst(exchange: Exchange): void {
  if (wantsTags(exchange) && isClassic(exchange))
    exchange.fail("tags cannot be set for a standard-domain EIP - must be a VPC-domain EIP", false);
}

/** Elastic IPs. The provider dropped EC2-Classic in 5.0.0. */
const ADDRESSES: readonly TypeRules[] = [
  {
    types,
    until: "5.0.0",
    evidence: recorded("aws 3.35.0 and 3.37.0"),
    apply: (exchange) => allocate(exchange, isClassic(exchange)),
  },
  {
    types,
    from: "5.0.0",
    evidence: recalled("the upgrade guide for aws 5.0.0"),
    apply: (exchange) => allocate(exchange, false),
  },
  { types, until: "3.37.0", evidence: recorded("aws 3.35.0"), apply: refuseAfterAllocating },
  { types, from: "3.36.0", until: "3.37.0", evidence: documented("aws #17612 and #18756"), apply: dropTags },
  { types, from: "3.37.0", until: "5.0.0", evidence: recorded("aws 3.37.0"), apply: refuseFirst },
];

export const MODEL: Model = { entries: ADDRESSES };
