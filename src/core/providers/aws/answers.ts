import { recalled } from "../../releases/index.ts";
import { isTrue } from "../access.ts";
import type { TypeRules, Exchange } from "../model.ts";

/** Subnets are cut from this block with `cidrsubnet`. */
function assignIpv6Block(exchange: Exchange): void {
  const wanted = isTrue(exchange.sent("assign_generated_ipv6_cidr_block")) || exchange.text("ipv6_ipam_pool_id");
  if (wanted) exchange.fill({ ipv6_cidr_block: `2001:db8:${exchange.chance("ipv6", 3, "123456789")}:100::/56` });
}

/** The certificate goes through `base64decode` into the kubernetes and helm providers. */
function describeCluster(exchange: Exchange): void {
  exchange.fill({ certificate_authority: [{ data: btoa(`certificate-${exchange.chance("authority", 8)}`) }] });
}

const evidence = recalled("the provider's documentation");

/** Results of an apply that configurations parse, so that they must have the right form. */
export const ANSWERS: readonly TypeRules[] = [
  { types: ["aws_vpc", "aws_default_vpc"], evidence, apply: assignIpv6Block },
  { types: ["aws_eks_cluster"], evidence, apply: describeCluster },
];
