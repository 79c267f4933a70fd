import { block } from "../plans/writer.ts";
import type { Random } from "../random.ts";

/** A resource type, with the arguments that take a name, a number and another resource's id. */
export interface Kind {
  readonly type: string;
  /** A change to it forces replacement. */
  readonly nameIn: string;
  readonly sizeIn: string;
  lines(name: string, size: string, link: string, tags: string): string[];
}

export const LIGHT_KINDS: readonly Kind[] = [
  {
    type: "terraform_data",
    nameIn: "triggers_replace",
    sizeIn: "input",
    lines: (name, size, link) => [`triggers_replace = ${name}`, `input = { size = ${size}, parent = ${link} }`],
  },
  {
    type: "null_resource",
    nameIn: "triggers",
    sizeIn: "triggers",
    lines: (name, size, link) => [`triggers = { name = ${name}, size = ${size}, parent = ${link} }`],
  },
  {
    type: "random_pet",
    nameIn: "prefix",
    sizeIn: "length",
    lines: (name, size, link) => [`prefix = ${name}`, `length = ${size} / 60`, `keepers = { parent = ${link} }`],
  },
  {
    type: "local_file",
    nameIn: "filename",
    sizeIn: "content",
    lines: (name, size, link) => [
      `filename = format("out/%s", ${name})`,
      `content = jsonencode({ size = ${size}, parent = ${link}, of = ${name} })`,
    ],
  },
];

export const AWS_KINDS: readonly Kind[] = [
  {
    type: "aws_sqs_queue",
    nameIn: "name",
    sizeIn: "delay_seconds",
    lines: (name, size, link, tags) => [
      `name = ${name}`,
      `delay_seconds = ${size}`,
      `kms_master_key_id = ${link}`,
      `tags = ${tags}`,
    ],
  },
  {
    type: "aws_security_group",
    nameIn: "name",
    sizeIn: "ingress",
    lines: (name, size, link, tags) => [
      `name = ${name}`,
      `vpc_id = ${link}`,
      block("ingress", [`from_port = ${size}`, "to_port = 1000", 'protocol = "tcp"', 'cidr_blocks = ["10.0.0.0/8"]']),
      `tags = ${tags}`,
    ],
  },
  {
    type: "aws_ssm_parameter",
    nameIn: "name",
    sizeIn: "description",
    lines: (name, size, link, tags) => [
      `name = ${name}`,
      'type = "String"',
      `description = format("Up to %d", ${size})`,
      `value = ${link}`,
      `tags = ${tags}`,
    ],
  },
  {
    type: "aws_iam_policy",
    nameIn: "name",
    sizeIn: "policy",
    lines: (name, size, link, tags) => [
      `name = ${name}`,
      `policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:ListBucket", Resource = "*", Condition = { NumericLessThan = { "s3:max-keys" = tostring(${size}) }, StringEquals = { "aws:SourceVpc" = ${link} } } }] })`,
      `tags = ${tags}`,
    ],
  },
];

export interface Part {
  label: string;
  readonly kind: Kind;
  /** The last word of its name in the cloud. */
  word: string;
  /** An expression. */
  size: string;
  /** `zone-keys` is `for_each` over the list that `zones` counts. */
  repeat: "once" | "zones" | "zone-keys" | "services";
  inModule: boolean;
  /** The position of an earlier part whose id it takes. */
  readonly parent?: number;
  readonly throughLocal: boolean;
  stamped?: boolean;
}

/** A small project: variables, locals, and resources that take one another's ids. An edit changes a copy of it. */
export interface Stack {
  readonly name: string;
  env: string;
  team: string;
  size: number;
  zones: string[];
  services: Record<string, number>;
  /** A service's key is part of its name in the cloud. Otherwise its number is. */
  readonly namesByKey: boolean;
  parts: Part[];
  extra: string;
}

export const WORDS = [
  "ledger",
  "orders",
  "search",
  "audit",
  "media",
  "billing",
  "relay",
  "cache",
  "intake",
  "export",
  "portal",
];

export function randomStack(name: string, kinds: readonly Kind[], random: Random): Stack {
  const words = random.shuffled(WORDS).slice(0, random.between(4, 8));
  const repeats = random.shuffled(
    words.map(
      (_, index): Part["repeat"] =>
        (["zones", "services", "once", "once"] as const)[index] ?? random.pick(["once", "zones", "services"]),
    ),
  );
  const parts = words.map((word, index): Part => ({
    label: word,
    kind: random.pick(kinds),
    word,
    size: random.chance(0.3) ? `var.${name}_size` : String(60 * random.between(2, 6)),
    repeat: repeats[index]!,
    inModule: random.chance(0.25),
    parent: index > 0 && random.chance(0.75) ? random.between(0, index - 1) : undefined,
    throughLocal: random.chance(0.3),
  }));
  return {
    name,
    env: random.pick(["dev", "staging", "qa1"]),
    team: random.pick(["payments", "growth"]),
    size: 60 * random.between(2, 6),
    zones: ["north", "south", "east", "west"].slice(0, random.between(3, 4)),
    services: { api: 120, jobs: 180, web: 240 },
    namesByKey: random.chance(0.5),
    parts,
    extra: "",
  };
}

/** As the root module writes it, without a key. */
export function addressOf({ name }: Stack, { inModule, kind, label }: Part): string {
  return `${inModule ? "module" : kind.type}.${name}_${label}`;
}

export function filesOf(stack: Stack): Record<string, string> {
  const { name } = stack;
  const variable = (word: string, value: unknown): string =>
    block(`variable "${name}_${word}"`, [`default = ${JSON.stringify(value)}`]);
  const files: Record<string, string> = {};
  const blocks = [
    ...(["env", "size", "zones", "services"] as const).map((word) => variable(word, stack[word])),
    block("locals", [`${name}_prefix = "${name}-\${var.${name}_env}"`, `${name}_owner = "${stack.team}"`]),
    ...stack.parts.map((part) => written(stack, part, files)),
    stack.extra,
  ];
  return { ...files, [`${name}.tf`]: `${blocks.join("\n")}\n` };
}

function written(stack: Stack, part: Part, files: Record<string, string>): string {
  const { name } = stack;
  const { kind, label, repeat, word } = part;
  const [repetition, suffix] = {
    once: ["", ""],
    zones: [`count = length(var.${name}_zones)`, `-\${var.${name}_zones[count.index]}`],
    "zone-keys": [`for_each = toset(var.${name}_zones)`, "-${each.key}"],
    services: [`for_each = var.${name}_services`, stack.namesByKey ? "-${each.key}" : "-${each.value}"],
  }[repeat] as [string, string];
  const cloudName = `"\${local.${name}_prefix}-${word}${suffix}${part.stamped ? '-${formatdate("hhmmss", timestamp())}' : ""}"`;
  const direct = linkOf(stack, part);
  const isShared = part.throughLocal && !/count\.|each\./.test(direct);
  const link = isShared ? `local.${name}_${word}_parent` : direct;
  const locals = isShared ? `${block("locals", [`${name}_${word}_parent = ${direct}`])}\n` : "";
  const tags = `{ Team = local.${name}_owner }`;
  if (!part.inModule)
    return (
      locals +
      block(`resource "${kind.type}" "${name}_${label}"`, [repetition, ...kind.lines(cloudName, part.size, link, tags)])
    );
  files[`${name}_${word}/main.tf`] = [
    ...["name", "size", "parent", "tags"].map((input) => `variable "${input}" {}`),
    block(`resource "${kind.type}" "this"`, kind.lines("var.name", "var.size", "var.parent", "var.tags")),
    `output "id" { value = ${kind.type}.this.id }\n`,
  ].join("\n");
  return (
    locals +
    block(`module "${name}_${label}"`, [
      `source = "./${name}_${word}"`,
      repetition,
      `name = ${cloudName}`,
      `size = ${part.size}`,
      `parent = ${link}`,
      `tags = ${tags}`,
    ])
  );
}

function linkOf(stack: Stack, part: Part): string {
  const parent = part.parent === undefined ? undefined : stack.parts[part.parent];
  if (!parent) return '"none"';
  const [address, zones] = [addressOf(stack, parent), `var.${stack.name}_zones`];
  switch (parent.repeat) {
    case "once":
      return `${address}.id`;
    case "zones":
      return part.repeat === "zones" ? `${address}[count.index].id` : `join(",", ${address}[*].id)`;
    case "zone-keys":
      return part.repeat === "zones"
        ? `${address}[${zones}[count.index]].id`
        : `join(",", [for zone in ${zones} : ${address}[zone].id])`;
    case "services":
      return part.repeat === "services" ? `${address}[each.key].id` : `join(",", sort(values(${address})[*].id))`;
  }
}
