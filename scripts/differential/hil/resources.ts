import type { Random } from "../random.ts";

type Arguments = Record<string, (random: Random) => string>;

const oneOf =
  (...choices: (string | number | boolean)[]) =>
  (random: Random): string =>
    `= ${JSON.stringify(random.pick(choices))}`;
const maybe =
  (make: Arguments[string]) =>
  (random: Random): string =>
    random.chance(0.5) ? make(random) : "";
const someOf =
  (...choices: string[]) =>
  (random: Random): string => {
    const items = random.shuffled(choices).slice(0, random.between(1, 3));
    return random.chance(0.3) ? `= ["\${split(" ", "${items.join(" ")}")}"]` : `= ${JSON.stringify(items)}`;
  };

/** Unknown while the shared network is new, and known once it is in the state. */
const NETWORK_ID = "${aws_vpc.shared.id}";
const NEW_ID = "${aws_vpc.added.id}";
const tags = maybe(
  (random) =>
    `${random.pick(["= ", ""])}{\n${body(random, { Name: oneOf("a", "b"), env: maybe(oneOf("x", 1, NETWORK_ID, NEW_ID)) })}}`,
);
const blocks =
  (name: string, least: number, most: number, inner: Arguments) =>
  (random: Random): string =>
    random.several(least, most, () => `{\n${body(random, inner)}}`).join(`\n${name} `);
const rule = {
  from_port: oneOf(22, 80),
  to_port: oneOf(443, "8080"),
  protocol: oneOf("tcp", "udp"),
  cidr_blocks: maybe(someOf("10.0.0.0/8", "0.0.0.0/0", "10.1.0.0/16")),
  description: maybe(oneOf("a", "b")),
};
const POLICY =
  '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole","Principal":{"Service":"ec2.amazonaws.com"}}]}';

/** Types that between them have each kind of flat key, with the arguments that each may set. */
export const RESOURCES: Record<string, Arguments> = {
  aws_vpc: {
    cidr_block: oneOf("10.0.0.0/16", "10.1.0.0/16"),
    enable_dns_support: maybe(oneOf(true, false, "1", "false")),
    instance_tenancy: maybe(oneOf("default")),
    tags,
  },
  aws_subnet: {
    vpc_id: oneOf("vpc-1", NETWORK_ID, NEW_ID),
    cidr_block: oneOf("10.0.1.0/24", "10.0.2.0/24"),
    map_public_ip_on_launch: maybe(oneOf(true, false)),
    tags,
  },
  aws_security_group: {
    name: maybe(oneOf("a", "b")),
    vpc_id: oneOf("vpc-1", NETWORK_ID),
    ingress: blocks("ingress", 0, 2, rule),
    egress: blocks("egress", 0, 1, rule),
    tags,
  },
  aws_db_subnet_group: {
    name: oneOf("a", "b"),
    description: maybe(oneOf("d")),
    subnet_ids: someOf("subnet-a", "subnet-b", "subnet-c", NEW_ID),
    tags,
  },
  aws_elb: {
    name: oneOf("a", "b"),
    subnets: someOf("subnet-a", "subnet-b", "subnet-c", NETWORK_ID),
    idle_timeout: maybe(oneOf(30, "400")),
    listener: blocks("listener", 1, 2, {
      instance_port: oneOf(80, 8080),
      instance_protocol: oneOf("http", "HTTP"),
      lb_port: oneOf(80, 81, 82),
      lb_protocol: oneOf("http"),
    }),
    health_check: blocks("health_check", 0, 1, {
      healthy_threshold: oneOf(2, 3),
      unhealthy_threshold: oneOf(2),
      timeout: oneOf(3),
      target: oneOf("TCP:80"),
      interval: oneOf(30),
    }),
  },
  aws_autoscaling_group: {
    name: oneOf("a"),
    min_size: oneOf(0, 1),
    max_size: oneOf(2, 3),
    launch_configuration: oneOf("a", NEW_ID),
    vpc_zone_identifier: someOf("subnet-a", "subnet-b", "subnet-c"),
    termination_policies: maybe(someOf("OldestInstance", "NewestInstance", "Default")),
    tag: blocks("tag", 0, 2, {
      key: oneOf("a", "b", "c"),
      value: oneOf("x", NEW_ID),
      propagate_at_launch: oneOf(true, false),
    }),
  },
  aws_instance: {
    ami: oneOf("ami-1", "ami-2"),
    instance_type: oneOf("t2.micro", "t3.small"),
    user_data: maybe(oneOf("a", "b")),
    vpc_security_group_ids: maybe(someOf("sg-1", "sg-2", NEW_ID)),
    root_block_device: blocks("root_block_device", 0, 1, { volume_size: oneOf(8, 20) }),
    tags,
  },
  aws_route53_record: {
    zone_id: oneOf("Z1", NEW_ID),
    name: oneOf("a.example.com", "b.example.com"),
    type: oneOf("A"),
    ttl: oneOf(60, "300"),
    records: someOf("10.0.0.1", "10.0.0.2", "10.0.0.3"),
  },
  aws_route_table: {
    vpc_id: oneOf("vpc-1", NETWORK_ID),
    route: blocks("route", 0, 2, {
      cidr_block: oneOf("0.0.0.0/0", "10.2.0.0/16", "10.3.0.0/16"),
      gateway_id: oneOf("igw-1", NEW_ID),
    }),
    tags,
  },
  aws_iam_role: {
    name: oneOf("a", "b"),
    assume_role_policy: oneOf(POLICY, POLICY.replaceAll(",", ", ")),
    max_session_duration: maybe(oneOf(3600, 7200)),
  },
  aws_ssm_parameter: {
    name: oneOf("a"),
    type: oneOf("String"),
    value: oneOf("a", "b", NEW_ID),
    description: maybe(oneOf("d")),
  },
  aws_sqs_queue: { name: oneOf("a", "b"), delay_seconds: maybe(oneOf(0, 90)), tags },
  aws_vpc_dhcp_options: {
    domain_name: maybe(oneOf("a.test")),
    domain_name_servers: someOf("10.0.0.1", "10.0.0.2", "10.0.0.3", NEW_ID),
    tags,
  },
  aws_dynamodb_table: {
    name: oneOf("a"),
    hash_key: oneOf("k"),
    read_capacity: oneOf(1, 5),
    write_capacity: oneOf(1),
    attribute: blocks("attribute", 1, 1, { name: oneOf("k"), type: oneOf("S", "N") }),
    tags,
  },
};

export function lines(random: Random, parts: Arguments): string[] {
  return Object.entries(parts).map(([name, make]) => {
    const written = make(random);
    return written && `${name} ${written}\n`;
  });
}

function body(random: Random, parts: Arguments): string {
  return lines(random, parts).join("");
}
