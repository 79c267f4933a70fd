import { remembering } from "../../base/index.ts";
import { DIGITS, uuid } from "../apply/invent.ts";
import type { CloudObject } from "../model.ts";
import { partitionOf, regionOf } from "./region.ts";

const ACCOUNT = "123456789012";
const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** The prefixes of EC2's ids, by the end of a type's or an attribute's name. */
const ID_PREFIXES = Object.entries({
  vpc: "vpc",
  subnet: "subnet",
  security_group: "sg",
  instance: "i",
  ami: "ami",
  internet_gateway: "igw",
  nat_gateway: "nat",
  route_table: "rtb",
  route_table_association: "rtbassoc",
  network_acl: "acl",
  network_interface: "eni",
  volume: "vol",
  launch_template: "lt",
  vpc_endpoint: "vpce",
  transit_gateway: "tgw",
  client_vpn_endpoint: "cvpn-endpoint",
  resolver_endpoint: "rslvr",
});

/** The service and the resource part of an ARN, where they are not simply the two halves of the type's name. */
const ARN_FORMS = new Map(
  Object.entries({
    s3_bucket: "s3:",
    sqs_queue: "sqs:",
    sns_topic: "sns:",
    lambda_function: "lambda:function:",
    cloudwatch_log_group: "logs:log-group:",
    db_instance: "rds:db:",
    lb: "elasticloadbalancing:loadbalancer/app/",
    lb_listener: "elasticloadbalancing:listener/app/",
    lb_target_group: "elasticloadbalancing:targetgroup/",
    elb: "elasticloadbalancing:loadbalancer/",
  }),
);

const ARN_AS_ID =
  /^aws_(a?lb(_listener(_rule)?|_target_group)?|acm_certificate|iam_policy|sns_topic|ecs_(cluster|service)|secretsmanager_secret)$/;
const NAME_ARGUMENTS = ["name", "bucket", "function_name", "identifier", "cluster_identifier", "family"];

const idPrefixOf = remembering((kind) =>
  /^aws_(db|rds|iam)_/.test(kind) ? undefined : ID_PREFIXES.find(([end]) => `_${kind}`.endsWith(`_${end}`))?.[1],
);

function ec2Id(kind: string, subject: CloudObject, purpose: string): string | undefined {
  const prefix = idPrefixOf(kind);
  return prefix && `${prefix}-${subject.chance(purpose, 17)}`;
}

function generatedName(subject: CloudObject, argument: string): string {
  return `${subject.text(`${argument}_prefix`) || "terraform-"}20250101${subject.chance("name", 18, DIGITS)}`;
}

function ownId(subject: CloudObject): string {
  if (subject.type === "aws_route53_zone") return `Z${subject.chance("id", 20, CAPITALS)}`;
  const named = NAME_ARGUMENTS.map((argument) => subject.text(argument)).find(Boolean);
  return ec2Id(subject.type, subject, "id") ?? named ?? uuid(subject, "id");
}

const arnFormOf = remembering((type) => {
  const kind = type.replace(/^aws_/, "").replace(/^alb/, "lb");
  const usual = idPrefixOf(type) ? `ec2:${kind.replace(/^ec2_/, "")}/` : `${kind.replace("_", ":")}/`;
  const [service, ...resource] = (ARN_FORMS.get(kind) ?? usual.replaceAll("_", "-")).split(":");
  return { service: service!, resource: resource.join(":") };
});

function regionIn(subject: CloudObject): string {
  return subject.text("region") ?? regionOf(subject.setup);
}

function arnOf(subject: CloudObject): string {
  const region = regionIn(subject);
  const { service, resource } = arnFormOf(subject.type);
  const place =
    service === "s3" ? ":" : `${["iam", "route53", "cloudfront"].includes(service) ? "" : region}:${ACCOUNT}`;
  return `arn:${partitionOf(region).partition}:${service}:${place}:${resource}${ownId(subject)}`;
}

/** Ids, ARNs and names in the forms that AWS gives them. */
export function inventForAws(name: string, subject: CloudObject): string | undefined {
  if (name === "id") return ARN_AS_ID.test(subject.type) ? arnOf(subject) : ownId(subject);
  if (name === "arn" || /^(qualified|invoke)_arn$/.test(name)) return arnOf(subject);
  if (NAME_ARGUMENTS.includes(name)) return generatedName(subject, name);
  if (/(^|_)(owner|account)_id$/.test(name)) return ACCOUNT;
  if (/(^|_)zone_id$/.test(name)) return `Z${subject.chance("id", 20, CAPITALS)}`;
  if (name === "unique_id") return `AIDA${subject.chance(name, 17, CAPITALS)}`;
  if (name === "service_ipv4_cidr") return "172.20.0.0/16";
  if (name === "region") return regionIn(subject);
  if (name === "availability_zone") return `${regionIn(subject)}a`;
  return name.endsWith("_id") ? ec2Id(name.slice(0, -"_id".length), subject, name) : undefined;
}
