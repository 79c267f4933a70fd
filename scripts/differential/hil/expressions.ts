import { HIL_FUNCTIONS, type ParameterType } from "../../../src/core/functions/hil/index.ts";
import { askOracle } from "../oracle.ts";
import type { Random } from "../random.ts";
import { printedBy, RELEASE, sessionOf, type Difference, type Tally, type Texts } from "./compare.ts";

const VARIABLES = `
variable "s" { default = "a,b" }
variable "n" { default = 3 }
variable "t" { default = true }
variable "f" { default = 2.5 }
variable "l" { default = ["b", "a", "", "b"] }
variable "e" { default = [] }
variable "m" { default = { a = "1", b = 2, "c d" = false } }
variable "ll" { default = [["a", "b"], ["c"]] }
variable "lm" { default = [{ a = "1" }, { b = "2" }] }
variable "ml" { default = { a = ["x", "y"], b = ["y"] } }
locals {
  l = ["\${var.l}", "z", ["q"]]
  m = { k = "\${var.s}", "\${var.n}" = 1.50 }
  mm = { a { b = "c" } }
}
`;

type Wanted = Exclude<ParameterType, "any">;

const LEAVES: Record<Wanted, readonly string[]> = {
  string: [
    ...[
      "",
      "a",
      "b",
      ",",
      " a B ",
      "héllo wörld",
      "1",
      "010",
      "-2",
      "1.5",
      "true",
      "a/b/c.d",
      "a\\nb\\n",
      "<&>",
      "$${x}",
      "YQ==",
    ].map((text) => `"${text}"`),
    ..."var.s var.n var.t var.f var.l[0] var.l[1]".split(" "),
    'var.m["a"]',
    'local.m["3"]',
  ],
  int: ["0", "1", "2", "3", "7", "10", "-1", "255", "var.n", "9223372036854775807"],
  float: ["0.5", "1.5", "2.0", "0.1", "-2.5", "1000000.5", "0.00001", "var.f", "3"],
  bool: ["true", "false", "var.t", '"false"'],
  list: ["var.l", "var.l", "local.l", "var.e", "var.ll", "var.lm", 'var.ml["a"]', 'list("x", "y", "z", "a")', "list()"],
  map: ["var.m", "var.m", "local.m", "local.mm", "var.ml", "var.lm[0]", "map()"],
};
const TYPES = Object.keys(LEAVES) as Wanted[];
const VERBS = "%s %v %d %02d %5s %-5s| %.2f %f %q %x %t %e %g %% %3d %[1]s %.1s %+d %08.3f".split(" ");
const NETWORKS = ['"10.0.0.0/16"', '"192.168.1.77/24"', '"fd00::/56"', '"10.0.0.0"'];

/** Their results come from the machine, the clock or chance. */
const LEFT_OUT = /^(?:file|uuid|timestamp|bcrypt|pathexpand|rsadecrypt)/;
const FUNCTIONS = [...HIL_FUNCTIONS].filter(([name]) => !LEFT_OUT.test(name));

/** Arguments that a random string or number would hardly ever suit. */
function special(random: Random, name: string, at: number): string | undefined {
  if (at === 0 && name.startsWith("format")) return `"${random.several(1, 2, () => random.pick(VERBS)).join("-")}"`;
  if (at === 0 && name.startsWith("cidr")) return random.pick(NETWORKS);
  if (name === "timeadd")
    return random.pick(at === 0 ? ['"2020-02-28T23:00:00Z"', '"2020-01-01T00:00:00+02:00"'] : ['"90m"', '"-24h"']);
  if (name === "indent" && at === 0) return String(random.between(0, 4));
  if (name === "replace" && at > 0 && random.chance(0.4))
    return random.pick(at === 1 ? ['"/(a|b)/"', '"/^./"'] : ['"[$1]"', '"x"']);
  if (name === "map" && at % 2 === 0) return `"k${random.between(0, 9)}"`;
  return name === "element" && at === 1 ? String(random.between(0, 5)) : undefined;
}

function call(random: Random, wanted: Wanted, depth: number): string {
  const [name, { parameters, rest }] = random.pick(FUNCTIONS.filter(([, { returns }]) => returns === wanted));
  const extra = rest && name !== "distinct" ? (name === "map" ? 2 * random.between(0, 2) : random.between(1, 2)) : 0;
  const shared = random.pick(TYPES);
  const args = [...parameters, ...Array.from({ length: extra }, () => rest!)].map((type, at) => {
    const any = name === "formatlist" ? (at === 1 ? "list" : "string") : random.chance(0.5) ? "string" : shared;
    return special(random, name, at) ?? expression(random, type === "any" ? any : type, depth - 1);
  });
  return `${name}(${args.join(", ")})`;
}

export function expression(random: Random, asked: Wanted, depth: number): string {
  const wanted = random.chance(0.04) ? random.pick(TYPES) : asked;
  const inner = (type: Wanted): string => expression(random, type, depth - 1);
  const roll = random.fraction();
  if (depth <= 0 || roll < 0.15) return random.pick(LEAVES[wanted]);
  if (roll < 0.7 || wanted === "list" || wanted === "map") return call(random, wanted, depth);
  if (roll < 0.8) return `(${inner("bool")} ? ${inner(wanted)} : ${inner(wanted)})`;
  if (wanted === "string")
    return random.chance(0.5) ? `"<\${${inner(random.pick(TYPES))}}>"` : `var.l[${inner("int")}]`;
  if (wanted !== "bool")
    return `${inner(wanted)} ${random.pick(["+", "-", "*", "/", "%"])} ${inner(random.pick(["int", wanted]))}`;
  if (random.chance(0.3))
    return random.chance(0.3) ? `!${inner("bool")}` : `${inner("bool")} ${random.pick(["&&", "||"])} ${inner("bool")}`;
  const compared = random.pick(["int", "float", "string"] as const);
  return `(${inner(compared)} ${random.pick(["==", "!=", "<", ">="])} ${inner(compared)})`;
}

function filesFor(sources: ReadonlyMap<string, string>): Texts {
  const outputs = [...sources].map(([name, source]) => `output "${name}" { value = "\${${source}}" }\n`);
  return { "main.tf": VARIABLES + outputs.join("") };
}

function errorsIn(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(/^Error: output\.(\w+): ([^]*?) in:$/gm)].map(([, name, message]) => [
      name!,
      `Error: ${message}`,
    ]),
  );
}

function outputsIn(state: string): [string, string][] {
  const { modules } = JSON.parse(state) as { modules: { outputs: Record<string, { value: unknown }> }[] };
  return Object.entries(modules[0]!.outputs).map(([name, { value }]) => [name, JSON.stringify(value)]);
}

function without(sources: ReadonlyMap<string, string>, names: ReadonlyMap<string, string>): Map<string, string> {
  return new Map([...sources].filter(([name]) => !names.has(name)));
}

/** One run lists the errors, and a second, without those outputs, gives the values. A crash is narrowed down by halves. */
function realAnswers(sources: ReadonlyMap<string, string>): Map<string, string> {
  const ask = (asked: ReadonlyMap<string, string>, shell: string): string =>
    askOracle({ files: new Map(Object.entries(filesFor(asked))), terraform: RELEASE, shell }).text;
  const checked = ask(sources, "terraform validate -no-color; true");
  if (checked.includes("TERRAFORM CRASH")) {
    const all = [...sources];
    const halves = [all.slice(0, all.length >> 1), all.slice(all.length >> 1)];
    return new Map(all.length === 1 ? [] : halves.flatMap((half) => [...realAnswers(new Map(half))]));
  }
  const errors = errorsIn(checked);
  const rest = without(sources, errors);
  return new Map([
    ...errors,
    ...(rest.size > 0 ? outputsIn(ask(rest, "terraform apply -auto-approve >log && cat terraform.tfstate")) : []),
  ]);
}

async function simulatedAnswers(sources: ReadonlyMap<string, string>): Promise<Map<string, string>> {
  const errors = errorsIn(printedBy(await sessionOf(filesFor(sources))));
  const applied = (await sessionOf(filesFor(without(sources, errors)))).apply();
  return new Map([...errors, ...(applied ? outputsIn(applied.state) : [])]);
}

/** Expressions on which real Terraform crashes are not counted. */
export async function compareExpressions(random: Random, count: number): Promise<Tally> {
  const sources = new Map(
    random.several(count, count, (index) => [
      `o${index}`,
      expression(random, random.pick(TYPES), random.between(1, 3)),
    ]),
  );
  const [real, simulated] = [realAnswers(sources), await simulatedAnswers(sources)];
  const differences = [...real].flatMap(([name, answer]): Difference[] =>
    answer === simulated.get(name)
      ? []
      : [{ files: { expression: sources.get(name)! }, real: answer, simulated: simulated.get(name) ?? "" }],
  );
  return {
    cases: real.size,
    errors: [...real.values()].filter((answer) => answer.startsWith("Error: ")).length,
    differences,
  };
}
