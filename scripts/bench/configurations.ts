/** Texts by path, as a scenario holds them. */
export type Texts = Readonly<Record<string, string>>;

export function times(count: number, piece: (index: number) => string, separator: string = "\n"): string {
  return Array.from({ length: count }, (_, index) => piece(index)).join(separator);
}

const PREAMBLE = `variable "environment" {
  type    = string
  default = "staging"
}

locals {
  tags = { Environment = var.environment, Team = "platform" }
}
`;

/** The ten resources of one service. Each refers only to those before it, so any number of them is sound. */
const SERVICE: readonly ((name: string, index: number) => string)[] = [
  (name, index) => `resource "aws_vpc" "${name}" {
  cidr_block           = "10.${index % 256}.0.0/16"
  enable_dns_hostnames = true
  tags                 = merge(local.tags, { Name = "${name}-\${var.environment}" })
}`,
  (name) => `resource "aws_subnet" "${name}" {
  vpc_id            = aws_vpc.${name}.id
  cidr_block        = cidrsubnet(aws_vpc.${name}.cidr_block, 8, 1)
  availability_zone = "us-east-1a"
  tags              = local.tags
}`,
  (name) => `resource "aws_security_group" "${name}" {
  name   = "${name}-web"
  vpc_id = aws_vpc.${name}.id

  dynamic "ingress" {
    for_each = [80, 443]
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = [aws_subnet.${name}.cidr_block]
    }
  }
}`,
  (name) => `resource "aws_iam_role" "${name}" {
  name = "${name}-\${var.environment}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}`,
  (name) => `resource "aws_instance" "${name}" {
  ami                    = "ami-0123456789abcdef0"
  instance_type          = var.environment == "production" ? "m5.large" : "t3.micro"
  subnet_id              = aws_subnet.${name}.id
  vpc_security_group_ids = [aws_security_group.${name}.id]
  tags                   = local.tags

  root_block_device {
    volume_size = 20
  }
}`,
  (name) => `resource "aws_s3_bucket" "${name}" {
  bucket = lower("Example-${name}-\${var.environment}")
  tags   = local.tags
}`,
  (name) => `resource "aws_sqs_queue" "${name}" {
  name                      = "${name}-jobs"
  message_retention_seconds = 4 * 24 * 3600
}`,
  (name) => `resource "aws_cloudwatch_log_group" "${name}" {
  name              = format("/services/%s/%s", var.environment, "${name}")
  retention_in_days = 30
}`,
  (name) => `resource "aws_vpc_security_group_egress_rule" "${name}" {
  security_group_id = aws_security_group.${name}.id
  cidr_ipv4         = "0.0.0.0/0"
  ip_protocol       = "-1"
}`,
  (name) => `resource "aws_route53_record" "${name}" {
  zone_id = "Z0123456789ABCDEFGHIJ"
  name    = "${name}.example.com"
  type    = "A"
  ttl     = 300
  records = [aws_instance.${name}.private_ip]
}`,
];

/** Each is a block of its own, and all are in one file: the most that an edit can make whyplan read again. */
export function resources(count: number): Texts {
  const block = (index: number): string => {
    const service = Math.floor(index / SERVICE.length);
    return SERVICE[index % SERVICE.length]!(`app${service}`, service);
  };
  return { "main.tf": `${PREAMBLE}\n${times(count, block, "\n\n")}\n` };
}

/** A call of terraform-aws-modules/vpc, whose own files are given, for 90 subnets. */
export function network(module: Texts): Texts {
  const subnets = (count: number, first: number): string =>
    `[for index in range(${count}) : cidrsubnet("10.0.0.0/16", 10, ${first} + index)]`;
  const call = `module "vpc" {
  source   = "./vpc"
  igw_tags = { Name = "app0" }

  name = "staging"
  cidr = "10.0.0.0/16"
  azs  = ["us-east-1a", "us-east-1b", "us-east-1c"]
  tags = { Team = "platform" }

  public_subnets   = ${subnets(30, 0)}
  private_subnets  = ${subnets(30, 100)}
  database_subnets = ${subnets(15, 200)}
  intra_subnets    = ${subnets(15, 300)}

  enable_nat_gateway           = true
  one_nat_gateway_per_az       = true
  public_dedicated_network_acl = true
}
`;
  const own = Object.entries(module).map(([path, text]) => [`vpc/${path}`, text] as const);
  return { "main.tf": call, ...Object.fromEntries(own) };
}

/** Text near the top of `resources` and of `network`, after which letters are typed: a name that most resources use. */
export const TYPED_AFTER = '"staging';

/** In the language of Terraform 0.11. */
export function oldResources(count: number): Texts {
  const pair = (index: number): string => `resource "aws_vpc" "app${index}" {
  cidr_block = "10.${index % 256}.0.0/16"
  tags       = "\${map("Name", "app${index}")}"
}

resource "aws_subnet" "app${index}" {
  vpc_id     = "\${aws_vpc.app${index}.id}"
  cidr_block = "\${cidrsubnet(aws_vpc.app${index}.cidr_block, 8, 1)}"
}`;
  return { "main.tf": times(count / 2, pair) };
}

/** One resource with a set of blocks. */
export function setElements(count: number): Texts {
  const rule = (port: number): string => `  ingress {
    from_port   = ${port}
    to_port     = ${port}
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/8"]
  }`;
  return { "main.tf": `resource "aws_security_group" "all" {\n${times(count, rule)}\n}\n` };
}

/** One resource with a set of blocks that the provider fills in, which must each be paired with one in the state. */
export function filledElements(count: number): Texts {
  const disk = (index: number): string => `  ebs_block_device {
    device_name = "/dev/disk${index}"
    volume_size = ${1 + (index % 7)}
  }`;
  const head = 'ami = "ami-0123456789abcdef0"\n  instance_type = "t3.micro"';
  const disks = Array.from({ length: count }, (_, index) => ({
    device_name: `/dev/disk${index}`,
    volume_size: 1 + (index % 7),
    volume_id: `vol-${index}`,
    delete_on_termination: true,
  }));
  const attributes = { id: "i-1", ami: "ami-0123456789abcdef0", instance_type: "t3.small", ebs_block_device: disks };
  const stored = { mode: "managed", type: "aws_instance", name: "all", instances: [{ attributes }] };
  return {
    "main.tf": `resource "aws_instance" "all" {\n  ${head}\n${times(count, disk)}\n}\n`,
    "terraform.tfstate": JSON.stringify({ version: 4, resources: [stored] }),
  };
}

/** Half of the instances each pick one of the other half. */
export function counted(count: number): Texts {
  return {
    "main.tf": `resource "aws_sqs_queue" "jobs" {
  count = ${count / 2}
  name  = "jobs-\${count.index}"
}

resource "aws_sqs_queue_policy" "jobs" {
  count     = ${count / 2}
  queue_url = element(aws_sqs_queue.jobs[*].url, count.index)
  policy    = "{}"
}
`,
  };
}

/** Calls of a module with one resource, each of which reads an output of the first. */
export function modules(count: number): Texts {
  const call = (index: number): string => `module "queue${index}" {
  source   = "./queue"
  name     = "queue${index}"
  upstream = ${index === 0 ? '"none"' : "module.queue0.arn"}
}`;
  return {
    "main.tf": times(count, call),
    "queue/main.tf": `variable "name" {}
variable "upstream" {}

resource "aws_sqs_queue" "this" {
  name = var.name
  tags = { Upstream = var.upstream }
}

output "arn" {
  value = aws_sqs_queue.this.arn
}`,
  };
}

/** One resource, in a file with ten lines of comments and locals for each of `count`. */
export function longFile(count: number): Texts {
  const entry = (index: number): string => `# The settings of team ${index}, kept here until they have a module.
locals {
  team${index} = {
    name   = "team-${index}-\${var.environment}"
    ports  = [80, 443, ${1024 + index}]
    notice = <<-TEXT
      Ask team ${index} before changing this.
    TEXT
  }
}`;
  return { "main.tf": `${resources(1)["main.tf"]}${times(count, entry)}\n` };
}
