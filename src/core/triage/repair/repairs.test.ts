import { expect, test } from "vitest";
import { LimitExceeded } from "../../base/index.ts";
import { loader } from "../../session/simulate.testing.ts";
import { answer } from "../index.ts";
import { fence, triaged } from "../triage.testing.ts";

test("elisions, redactions and missing arguments are repaired and listed", async () => {
  const { errors, titles } = await triaged(
    fence(`resource "aws_subnet" "a" {\n  vpc_id = <OUR VPC>\n  tags = { ... }\n  ...\n}`),
  );
  expect(errors).toEqual([]);
  expect(titles).toEqual([
    'Took out the "..." that stands for omitted text in aws_subnet.a.',
    "Replaced what was redacted without quotes in aws_subnet.a.",
    "aws_subnet.a lacks vpc_id, which it needs. Added made-up values.",
  ]);
});

test("a repair can be undone", async () => {
  const text = fence(`resource "aws_sqs_queue" "a" {\n  name = local.name\n}`);
  const { repairs, errors } = await triaged(text, { undone: [(await triaged(text)).repairs[0].id] });
  expect(repairs).toMatchObject([
    { title: "local.name is not shown. Declared it with a made-up value.", undone: true },
  ]);
  expect(errors).toEqual(["Reference to undeclared local value (main.tf line 2)"]);
});

test("undoing the repair of curly quotes keeps the block's header and closing brace", async () => {
  const code = `resource “aws_sqs_queue” “a” {\n  name = “jobs”\n}`;
  const { id } = (await triaged(fence(code))).repairs.find(({ title }) => title.includes("curly"));
  const { scenario } = await triaged(fence(code), { undone: [id] });
  expect(scenario.files["main.tf"].trim()).toBe(code);
});

test("a variable with a very long name is declared", async () => {
  const { errors, titles } = await triaged(fence(`output "a" {\n  value = var.${"v".repeat(40_000)}\n}`));
  expect(errors).toEqual([]);
  expect(titles).toEqual([expect.stringContaining("Declared it, with a made-up value.")]);
});

test("three dots that are syntax stay", async () => {
  const { titles } = await triaged(fence(`output "a" {\n  value = max([1, 2]...)\n}`));
  expect(titles).toEqual([]);
});

test("values redacted to the same text do not merge", async () => {
  const { found } = await triaged(
    fence(`resource "aws_db_subnet_group" "a" {\n  subnet_ids = ["subnet-xxxx", "subnet-xxxx"]\n}`),
  );
  expect(found).toEqual([]);
});

const COUNTED = `resource "aws_eip" "a" {\n  count = aws_vpc.hidden.id == "" ? 0 : 1\n}`;

test("a resource that a repair adds causes no finding", async () => {
  expect((await triaged(fence(COUNTED))).found).toEqual([]);
});

test("unless the report's own error shows it", async () => {
  const error = `Error: Invalid count argument\n\n  on main.tf line 2, in resource "aws_eip" "a":\n\nIt cannot be determined until apply.`;
  const { findings, reproduction } = await triaged(fence(COUNTED) + fence(error));
  expect(findings).toMatchObject([{ kind: "unknown-count", basis: "simulated" }]);
  expect(reproduction.verdict).toBe("reproduced");
});

test("a module shown without a file name goes where its call looks for it", async () => {
  const call = `module "db" {\n  source = "./db"\n  subnets = ["subnet-1", "subnet-2"]\n}`;
  const module = `variable "subnets" {}\nresource "aws_db_subnet_group" "g" {\n  subnet_ids = [var.subnets]\n}`;
  const { scenario, found } = await triaged(fence(call) + fence(module));
  expect(Object.keys(scenario.files)).toEqual(["main.tf", "db/main.tf"]);
  expect(found).toEqual(["list-wrapped module.db.aws_db_subnet_group.g subnet_ids"]);
});

test("an older provider is taken if the newest refuses the arguments", async () => {
  const { errors, titles } = await triaged(fence(`resource "aws_eip" "a" {\n  vpc = true\n}`));
  expect(errors).toEqual([]);
  expect(titles[0]).toMatch(/^No release of aws is named.* Took [45]\./);
});

test("when nothing explains a report, it says what to ask for", async () => {
  const { found, questions } = await triaged("My queue is slow since Tuesday, please help.");
  expect(found).toEqual([]);
  expect(questions).toContainEqual(expect.stringContaining("terraform version"));
});

test("two versions of a configuration and a plan between them are replayed", async () => {
  const queues = (names) =>
    fence(
      `locals {\n  names = ${JSON.stringify(names)}\n}\nresource "aws_sqs_queue" "q" {\n  count = length(local.names)\n  name = local.names[count.index]\n}`,
    );
  const { findings, reproduction } = await triaged(
    queues(["a", "b", "c"]) + queues(["b", "c"]) + fence("# aws_sqs_queue.q[0] must be replaced"),
  );
  expect(findings).toMatchObject([{ kind: "index-shift", basis: "simulated" }]);
  expect(reproduction.verdict).toBe("reproduced");
});

test("an error quoted in a sentence tells that a name in brackets is a list", async () => {
  const code = fence(`resource "aws_db_subnet_group" "g" {\n  subnet_ids = [module.net.subnets]\n}`);
  expect((await triaged(code)).found).toEqual([]);
  const { findings } = await triaged(
    `${code}It says Inappropriate value for attribute "subnet_ids": element 0: string required.`,
  );
  expect(findings).toMatchObject([{ kind: "list-wrapped", basis: "simulated" }]);
});

test("an error about one instance names its block's file", async () => {
  const error = `Error: Timeout\n\n  with aws_eip.a[0],\n  on net.tf line 1, in resource "aws_eip" "a":`;
  const { scenario } = await triaged(fence('resource "aws_eip" "a" {\n  count = 1\n}') + fence(error));
  expect(Object.keys(scenario.files)).toEqual(["net.tf"]);
});

test("a second main.tf is a module's", async () => {
  const text = `main.tf\n${fence('module "a" {\n  source = "./a"\n}')}\nand its main.tf\n\`\`\`\nresource "aws_eip" "e" {}\n\`\`\``;
  expect((await triaged(text.replace(/Something.*/, ""))).scenario.files["a/main.tf"]).toContain("aws_eip");
});

test("a provider's fault is found although its value had to be made up", async () => {
  const { found } = await triaged(`aws provider 3.36.0\n${fence('resource "aws_eip" "a" {\n  tags = local.tags\n}')}`);
  expect(found).toEqual(["lost-on-apply aws_eip.a tags"]);
});

test.each([
  ["1,000 top-level blocks", 'resource "aws_eip" "a" {}\n'.repeat(1001)],
  ["200,000 lines", "a\n".repeat(200_000)],
  ["200,000 characters of code", `locals {\n  a = "${"x".repeat(200_000)}"\n}`],
  ["2,000 declarations", `locals {\n  a = [${Array.from({ length: 2001 }, (_, at) => `var.v${at}`).join()}]\n}`],
])("a report past %s is refused", async (limit, text) => {
  const reading = triaged(fence(text));
  await expect(reading).rejects.toThrow(`limit of ${limit}`);
  await expect(reading).rejects.toBeInstanceOf(LimitExceeded);
});

test("the report in a link has the limits of one that is pasted", async () => {
  await expect(answer({ files: {}, reported: "a".repeat(2_000_001) }, loader)).rejects.toThrow(
    "characters in a report",
  );
});
