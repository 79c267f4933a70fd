import { describe, expect, test } from "vitest";
import { error, warning } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { sessionFor } from "../session/simulate.testing.ts";
import { listValue, nullValue, objectValue, STRING, stringValue, unknownValue, withMarks } from "../values/index.ts";
import { formatValue, joinLines, lineText, renderApplied, renderDiagnostics } from "./index.ts";

// The layout of each recorded release is held to e2e/recordings/render. These are about what recordings cannot show.

/** The plan from one configuration, once applied, to another. */
async function edit(before, after, rest = {}) {
  const { state } = (await sessionFor(before, rest)).apply();
  return (await sessionFor({ "main.tf": after, "terraform.tfstate": state }, rest)).plan().lines;
}

const lineWith = (lines, text) => lines.find((line) => lineText(line).includes(text));
const group = (users) => `resource "aws_iam_group_membership" "m" {\n name = "m"\n group = "g"\n users = ${users}\n}`;

describe.each(["1.3.9", "1.15.5"])("lines of %s", (terraform) => {
  test("a removed element has its path in before, and an added one its path in after", async () => {
    const lines = await edit(group('["a", "b", "c"]'), group('["c", "d"]'), { terraform });
    const address = "aws_iam_group_membership.m";
    expect(lineWith(lines, '- "b"')).toMatchObject({ address, path: ["users", 1], side: "before" });
    expect(lineWith(lines, '+ "d"')).toMatchObject({ address, path: ["users", 1], side: "after" });
    expect(lineWith(lines, "will be updated")).toEqual({ address, spans: expect.anything() });
  });

  test("an element carries the place where it was written", async () => {
    const text = group('["z", "y"]');
    const { lines } = (await sessionFor(text, { terraform })).plan();
    const span = lineWith(lines, '"z"').spans.find(({ element }) => element);
    expect(span.text).toBe('"z"');
    expect(span.element).toContain(`main.tf:${text.indexOf('"z"')}-`);
  });

  test("what rests on a stand-in is marked, and nothing else", async () => {
    const text = `variable "team" { type = list(string) }\n${group("var.team")}`;
    const { lines } = (await sessionFor(text, { terraform }, { missingVariables: "stand-in" })).plan();
    const assumed = lines.filter(({ spans }) => spans.some((span) => span.assumed));
    expect(assumed.map(({ path }) => path)).toEqual([["users"], ["users", 0], ["users", 1]]);
  });

  test("a line inside jsonencode leads to the string", async () => {
    const { lines } = (
      await sessionFor('output "o" { value = { p = jsonencode({ a = [7] }) } }', { terraform })
    ).plan();
    expect(lineWith(lines, "7,")).toMatchObject({ address: "output.o", path: ["p"] });
  });
});

describe("releases that are known from their source", () => {
  const parameter = (description) =>
    `resource "aws_iam_role" "r" {\n name = "r"\n assume_role_policy = "{}"\n description = ${description}\n}`;
  const aws = { providers: { aws: "2.70.0" } };

  test("up to 0.12.13 a new multi-line string is quoted", async () => {
    const printed = async (terraform) =>
      joinLines((await sessionFor(parameter('"a\\nb"'), { ...aws, terraform })).plan().lines);
    expect(await printed("0.12.13")).toContain('= "a\\nb"');
    expect(await printed("0.12.14")).toContain("= <<~EOT");
    expect(await printed("0.14.0")).toContain("= <<-EOT");
  });

  test("up to 1.3.4 a marked value is only called sensitive", async () => {
    const printed = async (terraform) =>
      joinLines((await sessionFor(parameter('sensitive("a")'), { terraform })).plan().lines);
    expect(await printed("1.3.4")).toMatch(/description += \(sensitive\)\n/);
    expect(await printed("1.3.5")).toMatch(/description += \(sensitive value\)\n/);
  });

  test("up to 1.2.4 hidden blocks leave blank lines behind", async () => {
    const table = (enabled) =>
      `resource "aws_dynamodb_table" "t" {\n name = "t"\n hash_key = "k"\n attribute {\n name = "k"\n type = "S"\n}\n point_in_time_recovery { enabled = ${enabled} }\n}`;
    const printed = async (terraform) => joinLines(await edit(table(true), table(false), { ...aws, terraform }));
    expect(await printed("1.2.4")).toContain("hidden)\n\n\n      ~ point_in_time_recovery");
    expect(await printed("1.2.5")).toContain("hidden)\n\n      ~ point_in_time_recovery");
  });
});

test("the JSON plan keeps every digit, and nests modules in planned_values", async () => {
  const files = {
    "main.tf": 'module "m" { source = "./m" }\noutput "n" { value = 18446744073709551617 }',
    "m/main.tf": 'resource "terraform_data" "d" { input = "x" }',
  };
  const json = (await sessionFor(files)).planJson();
  expect(json).toContain('"after":18446744073709551617');
  expect(JSON.parse(json).planned_values.root_module.child_modules).toMatchObject([
    { address: "module.m", resources: [{ address: "module.m.terraform_data.d", values: { input: "x" } }] },
  ]);
});

describe("diagnostics", () => {
  const text = 'resource "a_b" "c" {\n  d = [\n    1,\n  ]\n}\n';
  const at = (part) => ({ file: "main.tf", start: text.indexOf(part), end: text.indexOf(part) + part.length });
  const printed = (diagnostics, release = "1.15.5") =>
    joinLines(renderDiagnostics(diagnostics, { release: new Release(release), files: new Map([["main.tf", text]]) }));

  test("an error has its instance, place, block, excerpt and wrapped detail", () => {
    const detail = `${"word ".repeat(16)}end.`;
    expect(printed([{ ...error("Wrong", detail, at("[\n    1,\n  ]")), address: "a_b.c" }])).toBe(`Error: Wrong

  with a_b.c,
  on main.tf line 2, in resource "a_b" "c":
   2:   d = [
   3:     1,
   4:   ]

${"word ".repeat(14)}word
word end.
`);
  });

  test("a lost place is line 0, and 0.12 names no instance", () => {
    const lost = { ...error("Too few", "", at("d =")), placeLost: true, address: "a_b.c" };
    expect(printed([lost], "0.12.0")).toBe("Error: Too few\n\n  on  line 0:\n  (source code not available)\n");
  });

  test("warnings come first, and those with one title are folded", () => {
    const all = printed([error("Bad", ""), warning("Old", "Later.", at("1,")), warning("Old", "First.", at("d ="))]);
    expect(all).toMatch(/^Warning: Old\n[^]*First\.\n\n\(and one more similar warning elsewhere\)\n\nError: Bad\n$/);
  });
});

test("apply logs a tolerated difference as Terraform does", () => {
  const [before, saved] = ["old", "new"].map((id) => objectValue([["id", stringValue(id)]]));
  const change = { address: "aws_eip.a", provider: "hashicorp/aws", action: "delete-then-create", before };
  const tolerated = [{ address: "aws_eip.a", check: "result", path: ["tags"], problem: ".tags: was x, but now null" }];
  const applied = { changes: [{ change, saved }], tolerated, diagnostics: [] };
  expect(joinLines(renderApplied(applied, { release: new Release(), files: new Map() })))
    .toBe(`aws_eip.a: Destroying... [id=old]
aws_eip.a: Destruction complete
aws_eip.a: Creating...
aws_eip.a: Creation complete [id=new]

[WARN] Provider "registry.terraform.io/hashicorp/aws" produced an unexpected new value for aws_eip.a, but we are tolerating it because it is using the legacy plugin SDK.
    The following problems may be the cause of any confusing errors from downstream operations:
      - .tags: was x, but now null

Apply complete! Resources: 1 added, 0 changed, 1 destroyed.
`);
});

test("a value is formatted as the console does", () => {
  const value = objectValue([
    ["a", listValue([nullValue(STRING), unknownValue(STRING)])],
    ["b", stringValue("x\nEOT")],
    ["c", withMarks(stringValue("secret"), ["sensitive"])],
  ]);
  expect(formatValue(value)).toBe(`{
  "a" = tolist([
    tostring(null),
    (known after apply),
  ])
  "b" = <<-EOT_
  x
  EOT
  EOT_
  "c" = (sensitive value)
}`);
});
