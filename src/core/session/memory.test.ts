import { expect, test } from "vitest";
import { joinLines } from "../render/index.ts";
import { expectSameAsFresh } from "./memory.testing.ts";
import { Memory } from "./memory.ts";
import { sessionFor } from "./simulate.testing.ts";

const main = (text, rest = {}) => ({ files: { "main.tf": text }, ...rest });
const holding = (input, more = "") => `resource "terraform_data" "a" {\n  input = ${input}\n${more}}\n`;
const moved = (text) => [main(text), main(`# A line above\n${text}`)];
const queue = (more = "") => `resource "aws_sqs_queue" "a" {\n  name = "jobs"\n${more}}\n`;
const inJson = (indent) => ({
  files: {
    "main.tf.json": JSON.stringify(
      { resource: { aws_instance: { a: { ami: "a", instance_type: "b", ebs_block_device: {} } } } },
      null,
      indent,
    ),
  },
});
const RULES = `resource "aws_security_group" "a" {
  dynamic "ingress" {
    for_each = [80]
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      description = try([for name in [] : local.note][0], "none")
    }
  }
}
`;
const STATE = JSON.stringify({
  version: 4,
  resources: [
    {
      mode: "managed",
      type: "aws_sqs_queue",
      name: "a",
      instances: [{ attributes: { id: "jobs", name: "jobs", fifo_queue: false, delay_seconds: 5 } }],
    },
  ],
});
const stored = (text, state = STATE) => ({ files: { "main.tf": text, "terraform.tfstate": state } });
const WIDE = "ipv6_address_preferred_lease_time";
const logging = (name) => `resource "aws_db_parameter_group" "a" {
  family = "f"
  tags   = { Name = "${name}" }
  parameter {
    name  = "log"
    value = "on"
  }
}
`;
const STORED_LOGGING = STATE.replace("aws_sqs_queue", "aws_db_parameter_group").replace(
  '"fifo_queue":false',
  '"family":"f","description":"Managed by Terraform","parameter":[{"name":"log","value":"off"}]',
);

test.each([
  ["text moves under a set", ...moved(holding('toset(["b", "a"])'))],
  ["text moves under uuid(), which is made from its place", ...moved(holding("uuid()"))],
  ["text moves under a set that is indexed inside try", ...moved(holding('try(toset(["a"])[0], "b")'))],
  ["text moves under path.module", ...moved(holding("[path.module]"))],
  ["text moves under a bad reference", ...moved(holding("terraform_data.gone.id"))],
  ["text moves under a warning", ...moved('resource "aws_s3_bucket" "a" {\n  acl = "private"\n}\n')],
  ["JSON is indented around a block that lacks an argument", inJson(0), inJson(2)],
  [
    "a file that a function reads changes",
    ...["one", "two"].map((text) => ({ files: { "main.tf": holding('file("note.txt")'), "note.txt": text } })),
  ],
  [
    "a variable is given another value",
    ...["one", "two"].map((name) => main(`variable "name" {}\n${holding("var.name")}`, { variables: { name } })),
  ],
  [
    "a stand-in is edited",
    ...[{}, { "var.name": '"mine"' }].map((standIns) =>
      main(`variable "name" {}\n${holding("var.name")}`, { standIns }),
    ),
  ],
  [
    "what holds a read attribute becomes sensitive",
    ...["", "sensitive"].map((call) => main(`locals {\n  all = ${call}({ a = 1 })\n}\n${holding("local.all.a")}`)),
  ],
  [
    "the provider's default tags change",
    ...["a", "b"].map((team) =>
      main(`provider "aws" {\n  default_tags {\n    tags = { Team = "${team}" }\n  }\n}\n${queue()}`),
    ),
  ],
  [
    "a provider whose function is called is no longer required",
    ...['terraform = { source = "terraform.io/builtin/terraform" }', ""].map((required) =>
      main(
        `terraform {\n  required_providers {\n${required}\n  }\n}\n${holding('try(provider::terraform::encode_expr(1), "none")')}`,
      ),
    ),
  ],
  [
    "one argument of a counted resource changes",
    ...[1, 2].map((delay) => main(queue(`  count = 2\n  delay_seconds = ${delay}\n  tags = { N = count.index }\n`))),
  ],
  [
    "the type of a variable changes under its default",
    ...["list", "set"].map((kind) =>
      main(`variable "all" {\n  type = ${kind}(string)\n  default = ["b", "a"]\n}\n${holding("var.all")}`),
    ),
  ],
  [
    "a tfvars file gets a line",
    ...["", "# A line above\n"].map((above) => ({
      files: { "main.tf": `variable "all" {}\n${holding("var.all")}`, "terraform.tfvars": `${above}all = ["a"]\n` },
    })),
  ],
  ["another Terraform is picked", main(queue()), main(queue(), { terraform: "0.13.7" })],
  ["another provider release is picked", main(queue()), main(queue(), { providers: { aws: "3.55.0" } })],
  [
    "the cloud orders its answers in another way",
    ...["sorted", "reversed"].map((apiOrder) =>
      main(
        'resource "aws_acm_certificate" "a" {\n  domain_name = "a.com"\n  validation_method = "DNS"\n  subject_alternative_names = ["b.com", "c.com"]\n}\n',
        { terraform: "0.12.31", providers: { aws: "2.70.0" }, cloud: { apiOrder } },
      ),
    ),
  ],
  ["a local goes that only a dynamic block names", main(`locals {\n  note = "a"\n}\n${RULES}`), main(RULES)],
  ["the state changes", stored(queue()), stored(queue(), STATE.replace(":5", ":9"))],
  [
    "a change becomes ignored",
    stored(queue()),
    stored(queue("  lifecycle {\n    ignore_changes = [delay_seconds]\n  }\n")),
  ],
  ["a name changes from which the cloud makes an ARN", main(queue()), main(queue().replace("jobs", "tasks"))],
  [
    "an argument changes that decides whether another's change is ignored",
    ...["", "alias/a"].map((key) =>
      main(queue(`  kms_master_key_id = "${key}"\n  kms_data_key_reuse_period_seconds = 600\n`)),
    ),
  ],
  [
    "a tag changes beside an edited set, whose hash is a guess",
    ...["a", "b"].map((name) => stored(logging(name), STORED_LOGGING)),
  ],
  ["a map gains a line", ...["", "\nB = 2"].map((more) => main(queue(`  tags = {\nA = 1${more}\n}\n`)))],
  [
    "an argument is added that is wider than the others",
    ...["null", '"A"'].map((value) => main(`resource "aws_vpc_dhcp_options" "a" {\n  ${WIDE} = ${value}\n}\n`)),
  ],
  [
    "a changed attribute goes back to what the state has",
    ...[1, 5].map((delay) => stored(queue(`  delay_seconds = ${delay}\n`))),
  ],
  ["a value becomes sensitive", ...["", "sensitive"].map((call) => main(queue(`  policy = ${call}("{}")\n`)))],
  [
    "a nested block changes",
    ...[8, 9].map((size) =>
      main(
        `resource "aws_instance" "a" {\n  ami = "a"\n  instance_type = "b"\n  root_block_device {\n    volume_size = ${size}\n  }\n}\n`,
      ),
    ),
  ],
  [
    "a resource that is read by key loses its for_each",
    ...['for_each = toset(["0"])', ""].map((line) => main(queue(`  ${line}\n`) + holding('aws_sqs_queue.a["0"].id'))),
  ],
  [
    "a local that a resource reads takes a value that its provider refuses",
    ...[1, 9999].map((delay) => main(`locals {\n  delay = ${delay}\n}\n${queue("  delay_seconds = local.delay\n")}`)),
  ],
])("answers as a fresh session does when %s", async (_, before, after) => {
  const memory = new Memory();
  const first = structuredClone(await expectSameAsFresh(before, memory));
  expect(await expectSameAsFresh(after, memory)).not.toEqual(first);
  expect(await expectSameAsFresh(before, memory)).toEqual(first);
  // Only a resource that has been edited before is taken member by member.
  await expectSameAsFresh(after, memory);
});

test("does not take an argument that only apply can give from the plan", async () => {
  const { applied } = await expectSameAsFresh(main(holding("timestamp()")), new Memory());
  expect(applied.state).toMatch(/"value": "\d{4}-\d\d-\d\dT/);
});

test("follows a block that was renamed and named back", async () => {
  const text = (name) =>
    `resource "terraform_data" "${name}" {\n  input = ["x"]\n}\n${holding("terraform_data.b.input")}`;
  const memory = new Memory();
  const outcomes = [];
  for (const edited of [text("b"), text("c"), text("b"), `# A line above\n${text("b")}`]) {
    outcomes.push((await expectSameAsFresh(main(edited), memory)).plan.outcome);
  }
  expect(outcomes).toEqual(["changes", "errors", "changes", "changes"]);
});

test("follows a block that is cut, pasted back with another edit, and then moved", async () => {
  const block = (size) => holding('["x"]', `  triggers_replace = ${size}\n`);
  const memory = new Memory();
  await expectSameAsFresh(main(block(1)), memory);
  // Without the block the configuration is sound to read but fails at once, so its earlier steps are not forgotten.
  await expectSameAsFresh(main('variable "a" {\n  type = number\n  default = "b"\n}\n'), memory);
  for (const scenario of moved(block(2)))
    expect((await expectSameAsFresh(scenario, memory)).plan.outcome).toBe("changes");
});

test("plans and explains what has grown far past the last plan that it explained", async () => {
  const memory = new Memory();
  await expectSameAsFresh(main(holding("length(range(2))")), memory);
  const { plan } = await expectSameAsFresh(main(holding("length([for a in range(100) : range(100)])")), memory);
  expect(joinLines(plan.lines)).toContain("input  = 100");
});

// What is played back shares no object with what is evaluated anew.
test.each([
  ["set-reorders", 'toset(["b.example.com", "a.example.com"])', "aws_vpc_dhcp_options", "ntp_servers = local.a"],
  ["set-reorders", 'tolist(toset(["b", "a"]))', "aws_vpc_dhcp_options", "ntp_servers = local.a"],
  ["joined-element", 'join(",", [uuid(), "b"])', "aws_vpc_dhcp_options", "ntp_servers = [local.a]"],
  ["type-unified", 'tolist([1, "b"])', "terraform_data", "input = local.a"],
])("still follows %s from a local of %s", async (kind, local, type, argument) => {
  const memory = new Memory();
  for (const scenario of moved(`locals {\n  a = ${local}\n}\nresource "${type}" "a" {\n  ${argument}\n}\n`)) {
    const { explanation } = await expectSameAsFresh(scenario, memory);
    expect(explanation.findings.map((finding) => finding.kind)).toEqual([kind]);
  }
});

const NETWORK = `resource "aws_vpc" "a" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "old" }
}
resource "aws_subnet" "a" {
  vpc_id = aws_vpc.a.id
}
`;

async function addressesPrintedAnew(...texts) {
  const memory = new Memory();
  const plans = [];
  for (const text of texts) plans.push((await sessionFor(text, {}, { memory })).plan().lines);
  const anew = plans.at(-1).filter((line) => line.address && !plans[0].includes(line));
  return [...new Set(anew.map(({ address }) => address))];
}

test("plans again only what an edit touches", async () => {
  expect(await addressesPrintedAnew(NETWORK, NETWORK.replace("old", "newer"))).toEqual(["aws_vpc.a"]);
});

test("plans and prints again only the attributes that an edit touches", async () => {
  const memory = new Memory();
  const answers = [];
  for (const text of ["old", "old", "new", "newer"].map((name) => NETWORK.replace("old", name))) {
    const session = await sessionFor(text, {}, { memory });
    const { plan, applied, next } = session.history();
    const values = [plan.resources[1].after, applied.changes[0].saved, next.resources[1].before];
    answers.push({ lines: session.plan().lines, values });
  }
  const [before, after] = answers.slice(-2);
  const printed = after.lines.filter((line) => line.path && !before.lines.includes(line));
  expect([...new Set(printed.map(({ path }) => path[0]))]).toEqual(["tags", "tags_all"]);
  const anew = after.values.map(({ entries }, index) =>
    [...entries].filter(([name, part]) => part !== before.values[index].entries.get(name)).map(([name]) => name),
  );
  expect(anew).toEqual([
    ["tags", "tags_all"],
    ["arn", "id", "tags", "tags_all"],
    ["tags", "tags_all"],
  ]);
});

test.each([
  ["a syntax error", NETWORK.replace('"old"', '"old')],
  ["an error that validation finds", `${NETWORK}output "a" {\n  value = var.gone\n}\n`],
])("forgets nothing over %s", async (_, halfTyped) => {
  expect(await addressesPrintedAnew(NETWORK, halfTyped, halfTyped, NETWORK)).toEqual([]);
});

test("leaves a session without it as it was", async () => {
  const plain = await sessionFor(NETWORK);
  const before = structuredClone([plain.plan(), plain.history().events]);
  const memory = new Memory();
  (await sessionFor(NETWORK, {}, { memory })).explain();
  const edited = await sessionFor(`# A line above\n${NETWORK}`, {}, { memory });
  expect(joinLines(edited.plan().lines)).toBe(joinLines(before[0].lines));
  expect([plain.plan(), plain.history().events]).toEqual(before);
});

test("is not disturbed by an earlier session that plans late", async () => {
  const memory = new Memory();
  const earlier = await sessionFor(`# A line above\n${NETWORK}`, {}, { memory });
  const { events } = (await sessionFor(NETWORK, {}, { memory })).history();
  earlier.explain();
  expect(events).toEqual((await sessionFor(NETWORK)).history().events);
});

test("gives a default in a set on 0.11 the same colour with a trace as without", async () => {
  const group =
    'resource "aws_db_parameter_group" "a" {\n  family = "b"\n  parameter {\n    name = "c"\n    value = "d"\n  }\n}\n';
  const scenario = main(group, { terraform: "0.11.14", providers: { aws: "2.70.0" } });
  const memory = new Memory();
  await expectSameAsFresh(scenario, memory);
  const { plan } = await expectSameAsFresh(scenario, memory);
  expect(plan.lines.flatMap(({ spans }) => spans)).toContainEqual({
    text: '"immediate"',
    element: "default|aws_db_parameter_group.a|",
  });
});

test("keeps what the console does out of the findings' assumptions", async () => {
  const memory = new Memory();
  (await sessionFor(holding("1"), {}, { memory })).explain();
  const session = await sessionFor(holding("2"), {}, { memory });
  expect(session.evaluate("path.cwd").diagnostics).toEqual([]);
  expect(session.explain().assumptions).toEqual([]);
});

test("refuses again what it could not print, and does not show the plan from before", async () => {
  const memory = new Memory();
  const deep = holding(`"${"[".repeat(300)}${"]".repeat(300)}"`);
  const outcomes = [];
  for (const text of [holding('"a"'), deep, deep])
    outcomes.push((await sessionFor(text, {}, { memory })).plan().outcome);
  expect(outcomes).toEqual(["changes", "refused", "refused"]);
});
