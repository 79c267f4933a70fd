export interface TextWanted {
  readonly name: string;
  readonly owner?: string;
  /** The name of the argument that it is given to. */
  readonly usedAs?: string;
  readonly position?: number;
  /** Eight hexadecimal digits that tell it from others of its kind. */
  readonly digits: string;
}

interface Parts {
  /** The owner and the name, as in `aws_vpc_id`. */
  readonly about: string;
  readonly position: number;
  readonly digits: string;
}

const ACCOUNT = "123456789012";
const REGION = "us-east-1";
const ID_PREFIXES = [
  [/subnet/, "subnet"],
  [/security_group|sg_/, "sg"],
  [/route_table/, "rtb"],
  [/nat_?g/, "nat"],
  [/internet_gateway|igw/, "igw"],
  [/ami|image/, "ami"],
  [/instance/, "i"],
  [/vpc/, "vpc"],
] as const;

const SERVICES = [
  [/cert/, "acm"],
  [/kms|key/, "kms"],
] as const;

/** The first pattern that the end of the name matches decides. */
const TEXTS: readonly (readonly [RegExp, (parts: Parts) => string])[] = [
  [/(?:account|owner)(?:_id)?$/, () => ACCOUNT],
  [/_arn$/, arn],
  [/ipv6_cidr(?:_block)?$/, ({ position }) => `2001:db8:0:${position + 1}00::/56`],
  [/cidr(?:_block|_range)?$/, ({ position }) => `10.${position}.0.0/16`],
  [/_ip(?:_address|v4)?$/, ({ position }) => `192.0.2.${position + 10}`],
  [/availability_zones?(?:_name)?$|_az$/, ({ position }) => REGION + String.fromCodePoint(97 + (position % 26))],
  [/region(?:s?_name)?$/, ({ position }) => (position === 0 ? REGION : `us-west-${position}`)],
  [/policy(?:_document)?$/, () => '{"Version":"2012-10-17","Statement":[]}'],
  [/json$|secret_string$/, () => "{}"],
  [/(?:tenant|subscription|client|object|principal)_id$/, ({ digits }) => `${digits}-0000-4000-8000-0000${digits}`],
  [/zone_id$/, ({ digits }) => `Z${digits.toUpperCase()}`],
  [/_(?:id|subnet|security_group|ami)$/, id],
  [/_(?:url|endpoint|issuer)$/, ({ digits }) => `https://${digits}.example.com`],
  [
    /(?:domain|dns|host|fqdn|zone)(?:_?name)?$/,
    ({ position }) => (position === 0 ? "example.com" : `${position}.example.com`),
  ],
  [/(?:finger|thumb)print$/, ({ digits }) => digits.repeat(5)],
  [/email$/, () => "someone@example.com"],
  [/version$/, () => "1.0.0"],
  [/instance_type$/, () => "t3.micro"],
  [/base64$|certificate_authority_data$/, () => "c3RhbmQtaW4="],
  [/_(?:date|time|at)$/, () => "2024-01-01T00:00:00Z"],
];

/** A string that passes for what its name says, so that functions and validators take it. */
export function plausibleText({ name, owner = "", usedAs, position, digits }: TextWanted): string {
  const own = `${owner}_${name}`.toLowerCase();
  for (const about of usedAs ? [own, `${own}_${usedAs.replace(/s$/, "")}`] : [own]) {
    const make = TEXTS.find(([pattern]) => pattern.test(about))?.[1];
    if (make) return make({ about, position: position ?? 0, digits });
  }
  return `example-${name.toLowerCase().replaceAll(/[^a-z\d]+/g, "-")}${position === undefined ? "" : `-${position + 1}`}`;
}

/** The word nearest to the end decides: `aws_subnet_vpc_id` is a VPC's. */
function id({ about, digits }: Parts): string {
  const words = about.split("_");
  for (let start = words.length - 1; start >= 0; start--) {
    const prefix = ID_PREFIXES.find(([pattern]) => pattern.test(words.slice(start).join("_")))?.[1];
    if (prefix) return `${prefix}-0${digits}${digits}`;
  }
  return `id-${digits}`;
}

function arn({ about, digits }: Parts): string {
  const [kind] = /role|policy|user|profile/.exec(about) ?? [];
  if (kind || about.includes("caller"))
    return `arn:aws:iam::${ACCOUNT}:${kind === "profile" ? "instance-profile" : (kind ?? "user")}/example-${digits}`;
  if (about.includes("bucket")) return `arn:aws:s3:::example-${digits}`;
  const service = SERVICES.find(([pattern]) => pattern.test(about))?.[1] ?? /^aws_([a-z\d]+)/.exec(about)?.[1] ?? "ec2";
  return `arn:aws:${service}:${REGION}:${ACCOUNT}:example/${digits}`;
}
