import type { LimitName } from "../base/index.ts";
import type { Scenario } from "./scenario.ts";

/** Input that would take all the time or memory there is, and the limit that stops it. */
export type Attack = readonly [name: string, limit: LimitName, scenario: () => Scenario];

type Texts = Record<string, string>;

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join("\n");
}

const modern = (main: string, more: Texts = {}): Scenario => ({ files: { "main.tf": main, ...more } });
const old = (main: string, more?: Texts): Scenario => ({ ...modern(main, more), terraform: "0.11.14" });
const pulumi = (text: string): Scenario => ({ files: { "index.ts": `import * as aws from "@pulumi/aws";\n${text}` } });

const block = (header: string, ...body: string[]): string => `${header} {\n${body.join("\n")}\n}\n`;
const output = (value: string, name: string = "x"): string => block(`output "${name}"`, `value = ${value}`);
const call = (source: string, name: string, ...more: string[]): string =>
  block(`module "${name}"`, `source = "${source}"`, ...more);
const servers = (count: number, ...more: string[]): string =>
  block('resource "aws_instance" "a"', `count = ${count}`, 'ami = "a"', 'instance_type = "b"', ...more);

function doubling(first: string, twice: (last: string) => string): string {
  const steps = lines(60, (index) => `l${index + 1} = ${twice(`local.l${index}`)}`);
  return block("locals", `l0 = ${first}`, steps) + output(twice("local.l60"));
}

function stateOf(count: number, attributes: string): Texts {
  const instances = Array.from({ length: count }, (_, key) => `{"index_key": ${key}, "attributes": ${attributes}}`);
  const resource = `{"mode": "managed", "type": "aws_instance", "name": "a", "instances": [${instances.join()}]}`;
  return { "terraform.tfstate": `{"version": 4, "resources": [${resource}]}` };
}

function forkingModules(): Texts {
  const locals = block(
    "locals",
    lines(2_000, (index) => `l${index} = 1`),
  );
  const calls = (depth: number): string => (depth > 13 ? "" : call(`../m${depth}`, "a") + call(`../m${depth}`, "b"));
  return Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`m${at}/main.tf`, locals + calls(at + 1)]));
}

const OPEN = "[".repeat(100_000);
const DEEP = OPEN + "]".repeat(100_000);
const THOUSAND = `const all = [${[...Array(1_000).keys()].join()}];`;
const LONG_TEXT = 'format("%3000000s", "a")';

export const ATTACKS: readonly Attack[] = [
  ["count = 1e9", "instances", () => modern(servers(1e9))],
  ["a count of many large resources", "planSize", () => modern(servers(24_000))],
  [
    "a count of resources with a long text",
    "planSize",
    () => modern(block("locals", `text = ${LONG_TEXT}`) + servers(9_000, "key_name = local.text")),
  ],
  [
    "a module's count times a resource's",
    "planSize",
    () => modern(call("./m", "a", "count = 1000"), { "m/main.tf": servers(1_000) }),
  ],
  [
    "a count of modules with many variables",
    "work",
    () =>
      modern(call("./m", "a", "count = 19000"), {
        "m/main.tf": lines(5_000, (index) => block(`variable "v${index}"`, "default = 1")),
      }),
  ],
  [
    "nested range",
    "work",
    () => modern(output("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]")),
  ],
  ["setproduct", "collectionSize", () => modern(output("setproduct(range(1000), range(1000), range(1000))"))],
  [
    "nested dynamic blocks",
    "work",
    () =>
      modern(
        block(
          'resource "other_thing" "a"',
          'dynamic "b" {\nfor_each = [1, 2, 3, 4]\ncontent {\n'.repeat(30) + "}\n}\n".repeat(30),
        ),
      ),
  ],
  ["locals that double a string", "stringSize", () => modern(doubling('"ab"', (last) => `"\${${last}}\${${last}}"`))],
  ["locals that double a list", "collectionSize", () => modern(doubling("[1]", (last) => `concat(${last}, ${last})`))],
  ["locals that double by nesting", "valueSize", () => modern(doubling("1", (last) => `[${last}, ${last}]`))],
  ["locals that square a number", "numberSize", () => modern(doubling("3", (last) => `${last} * ${last}`))],
  [
    "one long text in many outputs",
    "planSize",
    () => modern(block("locals", `text = ${LONG_TEXT}`) + lines(100, (index) => output("local.text", `o${index}`))),
  ],
  ["1e999999999", "numberSize", () => modern(output("1e999999999"))],
  ["a format width", "stringSize", () => modern(output('format("%999999999d", 1)'))],
  ["a costly pattern on a long text", "work", () => modern(output(`regexall("( ?){900} {900}b", ${LONG_TEXT})`))],
  ["a module that calls itself", "moduleDepth", () => modern(call("./", "a"))],
  ["modules that each call the next twice", "declarations", () => modern(call("./m0", "a"), forkingModules())],
  ["100,000 open brackets", "nesting", () => modern(output(OPEN))],
  ["100,000 open brackets in JSON", "nesting", () => ({ files: { "main.tf.json": OPEN } })],
  ["deep JSON in a string", "nesting", () => modern(output(`jsondecode("${DEEP}")`))],
  ["deep YAML in a string", "nesting", () => modern(output(`yamldecode("${"- ".repeat(100_000)}")`))],
  ["millions of tokens", "sourceSize", () => modern(output(`[${"1,".repeat(7e6)}]`))],
  [
    "many errors in one long line",
    "printedSize",
    () => modern(output(`[${Array.from({ length: 9_000 }, (_, index) => `var.missing${index}`).join()}]`)),
  ],
  ["a state with many instances", "instances", () => modern("", stateOf(50_000, "{}"))],
  [
    "a state with millions of blocks",
    "stateSize",
    () => modern("", stateOf(20, `{"ebs_block_device": [${"{},".repeat(190_000)}{}]}`)),
  ],
  ["a deep state", "nesting", () => modern("", stateOf(1, `{"id": ${DEEP}}`))],

  ["0.11: a vast count", "instances", () => old(servers(1e9))],
  ["0.11: a count of many large resources", "planSize", () => old(servers(24_000))],
  ["0.11: doubling locals", "stringSize", () => old(doubling('"ab"', (last) => `"\${${last}}\${${last}}"`))],
  ["0.11: a format width", "stringSize", () => old(output('"${format("%999999999d", 1)}"'))],
  ["0.11: a module that calls itself", "moduleDepth", () => old(call("./", "a"))],
  ["0.11: 100,000 open brackets", "nesting", () => old(output(OPEN))],

  [
    "Pulumi: resources in nested loops",
    "work",
    () => pulumi(`${THOUSAND}\nfor (const i of all) for (const j of all) new aws.sqs.Queue(\`q\${i}-\${j}\`);`),
  ],
  [
    "Pulumi: nested map",
    "work",
    () => pulumi(`${THOUSAND}\nexport const x = all.map((i) => all.map((j) => all.map((k) => k)));`),
  ],
  [
    "Pulumi: constants that double by nesting",
    "work",
    () => pulumi(`const a0 = 1;\n${lines(60, (at) => `const a${at + 1} = [a${at}, a${at}];`)}\nexport const x = a60;`),
  ],
  [
    "Pulumi: a function that calls itself twice",
    "work",
    () => pulumi("function f(n) { return n > 0 ? f(n - 1) + f(n - 1) : 1; }\nexport const x = f(60);"),
  ],
  ["Pulumi: 100,000 open brackets", "nesting", () => pulumi(`const a = ${OPEN}`)],
  ["Pulumi: a million minus signs", "nesting", () => pulumi(`const a = ${"-".repeat(1e6)}`)],
];
