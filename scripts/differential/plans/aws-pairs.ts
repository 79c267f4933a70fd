import type { Genes } from "./genes.ts";
import { block, type Writer } from "./writer.ts";

type Lines = (string | false)[];

/** Writes arguments and blocks from the choices of one pair. */
class Parts {
  private readonly genes: Genes;
  private readonly place: string;
  private readonly unknown: string;

  constructor(genes: Genes, place: string, unknown: string) {
    this.genes = genes;
    this.place = place;
    this.unknown = unknown;
  }

  one(name: string, ...options: unknown[]): string {
    return `${name} = ${JSON.stringify(this.genes.pick(`${this.place} ${name}`, options, 0.12))}`;
  }

  maybe(name: string, ...options: unknown[]): string | false {
    return this.has(name) && this.one(name, ...options);
  }

  /** A string that may be unknown after the edit. */
  text(name: string, ...options: string[]): string | false {
    return this.isUnknown(name) ? `${name} = ${this.unknown}` : this.maybe(name, ...options);
  }

  list(name: string, options: string[], least: number = 0): string | false {
    const items = this.genes.some(`${this.place} ${name}`, options, least).map((item) => JSON.stringify(item));
    return (
      (least > 0 || this.has(name)) &&
      `${name} = [${[...items, ...(this.isUnknown(name) ? [this.unknown] : [])].join(", ")}]`
    );
  }

  map(name: string): string | false {
    const within = this.within(name);
    const entries = this.genes
      .some(`${this.place} ${name}`, ["Name", "Stage", "team"])
      .map((key) => (within.isUnknown(key) ? `${key} = ${this.unknown}` : within.one(key, "a", "b")));
    return this.has(name) && `${name} = { ${entries.join(", ")} }`;
  }

  blocks<Key>(name: string, keys: Key[], lines: (parts: Parts, key: Key) => Lines, least: number = 0): string {
    const chosen = this.genes.some(`${this.place} ${name}`, keys, least);
    return chosen.map((key) => block(name, lines(this.within(`${name} ${String(key)}`), key))).join("\n");
  }

  optional(name: string, lines: (parts: Parts) => Lines): string | false {
    return this.has(name) && block(name, lines(this.within(name)));
  }

  private within(name: string): Parts {
    return new Parts(this.genes, `${this.place}/${name}`, this.unknown);
  }

  private has(name: string): boolean {
    return this.genes.chance(`${this.place} has ${name}`, 0.6, 0.2);
  }

  private isUnknown(name: string): boolean {
    return this.genes.edited && this.genes.chance(`${this.place} unknown ${name}`, 0.05);
  }
}

const CIDRS = ["10.0.0.0/8", "10.1.0.0/16", "192.168.0.0/24", "0.0.0.0/0"];
const GROUPS = ["sg-1a", "sg-2b", "sg-3c"];
const policy = (action: unknown): string =>
  JSON.stringify({
    Version: "2012-10-17",
    Statement: [{ Effect: "Allow", Action: action, Principal: { Service: "ec2.amazonaws.com" } }],
  });

function rule(p: Parts, port: number): Lines {
  return [
    `from_port = ${port}`,
    `to_port = ${port}`,
    p.one("protocol", "tcp", "udp"),
    p.list("cidr_blocks", CIDRS, 1),
    p.text("description", "web", "admin"),
  ];
}

/** Types that every harvested release has, picked for their sets, lists, maps and nested blocks. */
const TYPES: Record<string, (p: Parts) => Lines> = {
  aws_security_group: (p) => [
    p.one("name", "web", "app"),
    p.text("description", "one", "two"),
    p.blocks("ingress", [22, 80, 443, 8080], rule),
    p.blocks("egress", [53, 443], rule),
    p.map("tags"),
  ],
  aws_iam_user: (p) => [
    p.one("name", "ann", "bob"),
    p.maybe("path", "/", "/team/"),
    p.maybe("force_destroy", true, false),
    p.map("tags"),
  ],
  aws_iam_role: (p) => [
    p.one("name", "r1", "r2"),
    p.one("assume_role_policy", policy("sts:AssumeRole"), policy(["sts:AssumeRole"]), policy("sts:TagSession")),
    p.text("description", "one", "two"),
    p.maybe("max_session_duration", 3600, 7200),
    p.map("tags"),
  ],
  aws_cloudwatch_metric_alarm: (p) => [
    p.one("alarm_name", "high", "low"),
    'comparison_operator = "GreaterThanThreshold"\nmetric_name = "m"\nnamespace = "n"\nperiod = 60\nstatistic = "Sum"',
    p.one("evaluation_periods", 1, 2),
    p.one("threshold", 0, 0.5, 80),
    p.map("dimensions"),
    p.text("alarm_description", "one\ntwo\n", "one\n2\n"),
    p.list(
      "alarm_actions",
      ["a", "b", "c"].map((topic) => `arn:aws:sns:us-east-1:123456789012:${topic}`),
    ),
  ],
  aws_route53_record: (p) => [
    p.one("zone_id", "Z1", "Z2"),
    p.one("name", "a.example.com", "b.example.com"),
    p.one("type", "A", "TXT"),
    p.one("ttl", 60, 300),
    p.list("records", ["192.0.2.1", "192.0.2.2", "192.0.2.10"], 1),
  ],
  aws_vpc_dhcp_options: (p) => [
    p.one("domain_name", "a.internal", "b.internal"),
    p.list("domain_name_servers", ["10.0.0.2", "9.9.9.9", "1.0.0.1"], 1),
    p.list("ntp_servers", ["10.0.0.3", "10.0.0.4"]),
    p.map("tags"),
  ],
  aws_elb: (p) => [
    p.one("name", "front", "back"),
    p.list("subnets", ["subnet-1", "subnet-2", "subnet-3"], 1),
    p.list("security_groups", GROUPS),
    p.maybe("idle_timeout", 60, 400),
    p.blocks(
      "listener",
      [80, 443, 8080],
      (l, port) => [
        `lb_port = ${port}`,
        l.one("instance_port", 80, 8000),
        'lb_protocol = "http"\ninstance_protocol = "http"',
      ],
      1,
    ),
    p.optional("health_check", (h) => [
      "healthy_threshold = 2\nunhealthy_threshold = 2\ntimeout = 3",
      h.one("target", "HTTP:80/", "TCP:22"),
      h.one("interval", 30, 10),
    ]),
  ],
  aws_ecr_repository: (p) => [
    p.one("name", "one", "two"),
    p.maybe("image_tag_mutability", "MUTABLE", "IMMUTABLE"),
    p.optional("image_scanning_configuration", (s) => [s.one("scan_on_push", true, false)]),
    p.optional("timeouts", (t) => [t.maybe("delete", "1m", "5m")]),
    p.map("tags"),
  ],
  aws_launch_template: (p) => [
    p.one("name", "web", "app"),
    p.text("image_id", "ami-1", "ami-2"),
    p.list("vpc_security_group_ids", GROUPS),
    p.blocks("block_device_mappings", ["a", "b", "c"], (m, disk) => [
      `device_name = "/dev/sd${disk}"`,
      m.optional("ebs", (e) => [e.one("volume_size", 8, 20)]),
    ]),
    p.blocks("tag_specifications", ["instance", "volume"], (t, type) => [`resource_type = "${type}"`, t.map("tags")]),
  ],
  aws_lb_listener_rule: (p) => [
    'listener_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/a/1/2"',
    p.one("priority", 10, 20),
    block("action", [
      'type = "fixed-response"',
      block("fixed_response", [
        'content_type = "text/plain"',
        p.one("status_code", "200", "404"),
        p.text("message_body", "one", "two"),
      ]),
    ]),
    p.blocks(
      "condition",
      ["host_header", "path_pattern"],
      (c, kind) => [block(kind, [c.list("values", ["a.example.com", "b.example.com", "c.example.com"], 1)])],
      1,
    ),
  ],
  aws_db_parameter_group: (p) => [
    p.one("name", "one", "two"),
    'family = "mysql8.0"',
    p.blocks("parameter", ["a", "b", "c"], (q, name) => [
      `name = "${name}"`,
      q.one("value", "0", "1"),
      q.maybe("apply_method", "immediate", "pending-reboot"),
    ]),
    p.map("tags"),
  ],
  aws_ssm_parameter: (p) => [
    p.one("name", "/a", "/b"),
    'type = "String"',
    p.one("value", "one", "two"),
    p.text("description", "one", "two"),
    p.map("tags"),
  ],
  aws_subnet: (p) => [
    p.one("vpc_id", "vpc-1", "vpc-2"),
    p.one("cidr_block", "10.0.1.0/24", "10.0.2.0/24"),
    p.text("availability_zone", "us-east-1a", "us-east-1b"),
    p.maybe("map_public_ip_on_launch", true, false),
    p.map("tags"),
  ],
};

export const awsResources: Writer = (name, genes) => {
  const type = genes.pick("type", Object.keys(TYPES), 0);
  const unknown = `aws_iam_group.${name}_new.unique_id`;
  const lines = TYPES[type]!(new Parts(genes, "", unknown));
  const names = lines.flatMap((line) => (line && /^\w+/.exec(line)) || []);
  const ignored =
    genes.edited &&
    genes.chance("ignores", 0.15) &&
    genes.pick("ignored", [...names, ...names.filter((each) => each === "tags").map(() => 'tags["Name"]')]);
  const lifecycle = [
    ignored && `ignore_changes = [${ignored}]`,
    genes.chance("keeps", 0.1) && "create_before_destroy = true",
  ];
  const resource = block(`resource "${type}" "${name}"`, [
    ...lines,
    lifecycle.some(Boolean) && block("lifecycle", lifecycle),
  ]);
  return resource.includes(unknown)
    ? `${block(`resource "aws_iam_group" "${name}_new"`, ['name = "new"'])}\n${resource}`
    : resource;
};
