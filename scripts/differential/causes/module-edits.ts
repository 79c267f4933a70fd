import { block } from "../plans/writer.ts";
import type { Random } from "../random.ts";
import type { Expected, KnownEdit } from "./edit.ts";

/**
 * The folders that `--modules` must hold, each a checkout of terraform-aws-modules/terraform-aws-NAME. They must plan
 * without a network, which rules out those that read the caller's identity, and DynamoDB tables.
 */
export const MODULES = ["vpc", "security-group", "sns"] as const;

type Inputs = Record<string, unknown>;

interface Calls {
  readonly inputs: Record<(typeof MODULES)[number], Inputs>;
  readonly labels: Record<(typeof MODULES)[number], string>;
}

function randomCalls(name: string, random: Random): Calls {
  const zones = ["us-east-1a", "us-east-1b", "us-east-1c"].slice(0, random.between(2, 3));
  const tags = { Owner: random.pick(["data", "web"]) };
  return {
    labels: { vpc: "network", "security-group": "firewall", sns: "topic" },
    inputs: {
      vpc: {
        name: `${name}-net`,
        cidr: "10.0.0.0/16",
        azs: zones,
        private_subnets: zones.map((_, index) => `10.0.${index + 1}.0/24`),
        public_subnets: zones.map((_, index) => `10.0.${index + 101}.0/24`),
        enable_nat_gateway: random.chance(0.5),
        single_nat_gateway: true,
        manage_default_network_acl: false,
        manage_default_route_table: false,
        manage_default_security_group: false,
        tags,
      },
      "security-group": {
        name: `${name}-app`,
        description: "Application",
        ingress_cidr_blocks: ["10.0.0.0/16"],
        ingress_rules: random.shuffled(["http-80-tcp", "https-443-tcp", "ssh-tcp", "redis-tcp"]).slice(0, 3),
        tags,
      },
      sns: { name: `${name}-events.fifo`, fifo_topic: true, display_name: "Events", create_topic_policy: false, tags },
    },
  };
}

/** Gives the cause, and what it changed: `vpc cidr`, or `vpc` for the call itself. */
type Editor = (calls: Calls, random: Random) => Expected & { readonly input: string };

function set(
  module: keyof Calls["inputs"],
  input: string,
  value: (old: never, random: Random) => unknown,
  kinds: readonly string[] = ["edited"],
  ...names: string[]
): Editor {
  return ({ inputs }, random) => {
    inputs[module][input] = value(inputs[module][input] as never, random);
    return { kinds, names: names.length > 0 ? names : [input], input: `${module} ${input}` };
  };
}

const EDITORS: Record<string, Editor> = {
  "the range of a VPC": set("vpc", "cidr", () => "10.0.0.0/17"),
  "the name of a VPC": set("vpc", "name", (old: string) => old.replace("net", "core"), ["edited"], "core"),
  "a tag of a module": set("vpc", "tags", () => ({ Owner: "finance" }), ["edited"], "Owner", "finance"),
  "the range of a subnet": set("vpc", "private_subnets", (old: string[], random) =>
    old.with(random.between(0, 1), "10.0.50.0/24"),
  ),
  "a zone": set("vpc", "azs", (old: string[], random) => old.with(random.between(0, 1), "us-east-1f")),
  "the first subnet taken out": set(
    "vpc",
    "private_subnets",
    (old: string[]) => old.slice(1),
    ["index-shift"],
    "aws_subnet.private",
  ),
  "one more subnet": set(
    "vpc",
    "private_subnets",
    (old: string[]) => [...old, "10.0.9.0/24"],
    ["added"],
    "aws_subnet.private",
  ),
  "NAT switched": (calls, random) =>
    set(
      "vpc",
      "enable_nat_gateway",
      (old: boolean) => !old,
      [calls.inputs.vpc.enable_nat_gateway ? "removed" : "added"],
      "nat",
    )(calls, random),
  "the description of a group": set("security-group", "description", () => "Application servers"),
  "the first rule taken out": set("security-group", "ingress_rules", (old: string[]) => old.slice(1), ["index-shift"]),
  "one more rule": set("security-group", "ingress_rules", (old: string[]) => [...old, "mysql-tcp"], ["added"]),
  "the range of the rules": set(
    "security-group",
    "ingress_cidr_blocks",
    () => ["172.16.0.0/12"],
    ["edited"],
    "cidr_blocks",
    "172.16",
  ),
  "the name of a topic": set(
    "sns",
    "name",
    (old: string) => old.replace("events", "events-v2"),
    ["edited"],
    "name",
    "v2",
  ),
  "encryption switched on": set("sns", "kms_master_key_id", () => "alias/aws/sns"),
  "the display name of a topic": set("sns", "display_name", () => "Order events"),
  "a renamed module call": ({ labels }, random) => {
    const module = random.pick(MODULES);
    const old = labels[module];
    labels[module] = "renamed";
    return { kinds: ["renamed"], names: [old], input: module };
  },
};

/** `variable` names the input that is given through a variable of the root module, as `vpc cidr`. */
function written(
  name: string,
  { inputs, labels }: Calls,
  variable: string | undefined,
  used: readonly string[],
): string {
  return MODULES.filter((module) => used.includes(module))
    .flatMap((module) => {
      const declared: string[] = [];
      const lines = Object.entries(inputs[module]).map(([input, value]) => {
        if (variable !== `${module} ${input}`) return `${input} = ${JSON.stringify(value)}`;
        declared.push(block(`variable "${name}_${input}"`, [`default = ${JSON.stringify(value)}`]));
        return `${input} = var.${name}_${input}`;
      });
      const vpc =
        module === "security-group" &&
        `vpc_id = ${used.includes("vpc") ? `module.${name}_${labels.vpc}.vpc_id` : '"vpc-0a1b2c3d"'}`;
      return [
        ...declared,
        block(`module "${name}_${labels[module]}"`, [`source = "./modules/${module}"`, vpc, ...lines]),
      ];
    })
    .join("\n");
}

export function moduleEdit(name: string, random: Random): KnownEdit {
  const calls = randomCalls(name, random);
  const original = structuredClone(calls);
  const about = random.pick(Object.keys(EDITORS));
  const { input, ...expected } = EDITORS[about]!(calls, random);
  const variable = random.chance(0.5) ? input : undefined;
  // Terraform takes seconds over each call of the VPC module, so it is there only where it is edited.
  const used = MODULES.filter((module) => module !== "vpc" || input.startsWith(module));
  const [before, after] = [original, calls].map((each) => ({
    [`${name}.tf`]: `${written(name, each, variable, used)}\n`,
  }));
  return { about: `module: ${about}`, before: before!, after: after!, expected };
}
