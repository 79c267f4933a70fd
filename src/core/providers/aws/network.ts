import { recalled, recorded } from "../../releases/index.ts";
import type { Datum, TypeRules, FieldRules, Suppress } from "../model.ts";
import { dashed, fieldText, hashOf, sortedTexts } from "../rules/datum.ts";
import { normaliser } from "../rules/text.ts";

const PROTOCOLS = new Map(Object.entries({ all: "-1", 1: "icmp", 6: "tcp", 17: "udp", 58: "icmpv6" }));

function protocolName(text: string): string {
  return PROTOCOLS.get(text.toLowerCase()) ?? text.toLowerCase();
}

function protocolNumber(text: string): string {
  return text === "all"
    ? "-1"
    : ([...PROTOCOLS].find(([number, name]) => name === text && number !== "all")?.[0] ?? text);
}

function securityRuleText(rule: Datum): string {
  const peers = ["cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "security_groups"].flatMap((name) =>
    sortedTexts(rule, name),
  );
  const [from, to, protocol, self, description] = ["from_port", "to_port", "protocol", "self", "description"].map(
    (name) => fieldText(rule, name),
  );
  return dashed(from!, to!, protocolName(protocol!), self!, ...peers, ...(description ? [description] : []));
}

function aclRuleText(rule: Datum): string {
  const protocol = dashed(protocolNumber(fieldText(rule, "protocol")));
  return (
    hashOf("from_port to_port rule_no ^action")(rule) +
    protocol +
    hashOf("cidr_block ipv6_cidr_block icmp_type icmp_code")(rule)
  );
}

/** The API adds the interface of an instance or a NAT gateway, so then it does not count. */
function routeText(route: Datum): string {
  const targets = hashOf(
    "ipv6_cidr_block cidr_block destination_prefix_list_id carrier_gateway_id core_network_arn gateway_id egress_only_gateway_id nat_gateway_id instance_id transit_gateway_id local_gateway_id vpc_endpoint_id vpc_peering_connection_id",
  )(route);
  return fieldText(route, "instance_id") || fieldText(route, "nat_gateway_id")
    ? targets
    : targets + hashOf("network_interface_id")(route);
}

const domainName = normaliser(["trailing-dot", "lower"]);

function aliasName(name: string): string {
  return domainName(name).replace(/^dualstack\./, "");
}

const LISTENER = { hash: hashOf("instance_port ^instance_protocol lb_port ^lb_protocol ssl_certificate_id") };

export const NETWORK_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  protocolStateFunc: { normalise: protocolName },
  ProtocolStateFunc: { normalise: protocolName },
  resourceAwsSecurityGroupRuleHash: { hash: securityRuleText },
  securityGroupRuleHash: { hash: securityRuleText },
  SecurityGroupRuleHash: { hash: securityRuleText },
  resourceAwsNetworkAclEntryHash: { hash: aclRuleText },
  networkACLRuleHash: { hash: aclRuleText },
  resourceAwsRouteTableHash: { hash: routeText },
  resourceRouteTableHash: { hash: routeText },
  resourceAwsElbListenerHash: LISTENER,
  listenerHash: LISTENER,
  ListenerHash: LISTENER,
  route53ResolverEndpointHashIpAddress: { hash: hashOf("subnet_id") },
  endpointHashIPAddress: { hash: hashOf("subnet_id ip") },
  route53ResolverRuleHashTargetIp: { hash: hashOf("ip port") },
  route53HostedZoneVPCHash: { hash: hashOf("vpc_id") },
  normalizeAwsAliasName: { normalise: aliasName },
  normalizeAliasDomainName: { normalise: domainName },
  normalizeDomainName: { normalise: domainName },
  resourceAwsRoute53AliasRecordHash: {
    hash: (alias) => dashed(aliasName(fieldText(alias, "name"))) + hashOf("zone_id evaluate_target_health")(alias),
  },
};

/** The API has no ports for a rule about all protocols. */
const anyPort: Suppress = (old, next, { top }) => protocolName(top("protocol")) === "-1" && old === "0" && next !== "";

export const NETWORK: readonly TypeRules[] = [
  {
    types: ["aws_security_group_rule"],
    evidence: recorded("aws 2.70.0, 3.55.0 and 6.46.0"),
    fields: { from_port: { suppress: anyPort }, to_port: { suppress: anyPort } },
  },
  {
    types: ["aws_route53_resolver_endpoint"],
    until: "3.0.0",
    evidence: recorded("aws 2.70.0"),
    fields: { ip_address: { hash: hashOf("subnet_id") } },
  },
  {
    types: ["aws_ec2_client_vpn_endpoint"],
    until: "4.0.0",
    evidence: recorded("the requests of aws 3.55.0 and 4.0.0"),
    fields: { dns_servers: { order: { why: "Clients ask the first DNS server first.", fixedIn: "4.0.0" } } },
  },
  {
    types: ["aws_network_interface"],
    evidence: recalled("the provider's documentation of private_ip_list"),
    fields: { private_ips: { order: { why: "The first address becomes the interface's primary one." } } },
  },
];
