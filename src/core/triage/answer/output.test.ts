import { expect, test } from "vitest";
import { triaged } from "../triage.testing.ts";

test("a log in which GitHub masked the braces is read, and a reordering inside a set is found", async () => {
  const rule = (sign, ports) =>
    `  ${sign} rule ***\n    ${sign} ports = [\n${ports.map((port) => `      ${sign} ${port},\n`).join("")}    ]\n  ***\n`;
  const { found } = await triaged(`~ resource "a_b" "c" ***\n${rule("-", [1, 2])}${rule("+", [2, 1])}***`);
  expect(found).toEqual(["list-order-diff a_b.c rule[0].ports"]);
});

test("a 0.11 plan, which prints nothing of a destroyed instance, still shows a shift", async () => {
  expect((await triaged('-/+ a_b.c.1\n    name: "x" => "y" (forces new resource)\n\n- a_b.c.2')).found).toEqual([
    "index-shift a_b.c name",
  ]);
});

test("a count that grows while its instances get a new image is no shift", async () => {
  const plan = `# a_b.c[0] must be replaced\n-/+ resource "a_b" "c" {\n~ ami = "1" -> "2"\n}\n# a_b.c[1] will be created\n+ resource "a_b" "c" {\n+ ami = "2"\n}`;
  expect((await triaged(plan)).found).toEqual(["edited a_b.c[0] ami"]);
});

test("of the findings that output shows by itself, the first sixty of a kind are given", async () => {
  const error = (_, at) => `Error: Cannot index a set value\n\n  on main.tf line 1, in resource "a_b" "c${at}":\n`;
  const { found } = await triaged(Array.from({ length: 150 }, error).join("\n"));
  expect([found.length, found.at(-1)]).toEqual([60, "set-not-indexable a_b.c59"]);
});

const update = (lines, verb = "will be updated in-place") =>
  `\n\n\`\`\`\n  # a_b.c ${verb}\n  ~ resource "a_b" "c" {\n${lines.map((line) => `      ${line}\n`).join("")}    }\n\`\`\`\n`;

test.each([
  [["+ retries = 0", "+ keys = []"], "provider", "only in being null or an empty or zero value"],
  [["+ keys = []", '~ owner = "ann" -> "bo"'], "cloud API", "owner of a_b.c has changed"],
])("a report of nothing but a refresh's note: %j", async (lines, layer, title) => {
  const { findings } = await triaged(`What is this note?${update(lines, "has changed")}`);
  expect(findings).toMatchObject([{ kind: "drift", layer, title: expect.stringContaining(title) }]);
});

test("a computed value that is never saved, in both layouts", async () => {
  for (const plan of ['\n\n~ a_b.c\n    labels.%: "" => <computed>', update(["+ labels = (known after apply)"])]) {
    expect((await triaged(`I get this on every plan.${plan}`)).found).toEqual(["turns-unknown a_b.c labels"]);
    expect((await triaged(`I got this.${plan}`)).found).toEqual([]);
  }
});

test("to expect no changes says that nothing was edited, unless a change by hand accounts for the plan", async () => {
  const plan = update(['- tier = "basic" -> null']);
  expect((await triaged(`I expected no changes.${plan}`)).found).toEqual(["server-default a_b.c tier"]);
  expect((await triaged(`I set it in the console, and expected no changes.${plan}`)).found).toEqual([
    "drift a_b.c tier",
  ]);
});

test("a secret that keeps coming back is put down to a mask, a hash or a new value", async () => {
  const { findings } = await triaged(`It shows on every plan.${update(["~ password = (sensitive value)"])}`);
  expect(findings[0].summary).toContain("a mask or a hash");
});

test("an unknown value is put down to a data source first where the report speaks of one", async () => {
  const plan = update(['~ zone = "z1" -> (known after apply) # forces replacement'], "must be replaced");
  expect((await triaged(`The zone is from a data source.${plan}`)).findings[0].layer).toBe("configuration");
  expect((await triaged(`Why is it replaced?${plan}`)).findings[0].layer).toBe("provider");
});

test("a tolerated warning about a sensitive value", async () => {
  const log = `[WARN] Provider "registry.terraform.io/x/a" produced an unexpected new value for a_b.c, but we are tolerating it because it is using the legacy plugin SDK.\n    The following problems may be the cause of any confusing errors from downstream operations:\n      - .token: inconsistent values for sensitive attribute`;
  expect((await triaged(log)).found).toEqual(["inconsistent-result a_b.c token"]);
});

test("an unknown count names the depends_on of a module call", async () => {
  const code = 'module "app" {\n  source = "x/app/aws"\n  depends_on = [module.net]\n}';
  const error =
    'Error: Invalid count argument\n\n  on .terraform/modules/app/main.tf line 2, in resource "a_b" "c":\n   2:   count = local.n\n\nThe "count" value depends on resource attributes that cannot be determined until apply.';
  const { findings } = await triaged(`\`\`\`\n${code}\n\`\`\`\n\n\`\`\`\n${error}\n\`\`\``);
  expect(findings[0].summary).toContain("module.app has a depends_on");
});

test.each([
  ["true", "1", "the form of a bool"],
  ["2030-01-01T00:00:00Z", "2030-01-01T02:00:00+02:00", "the form of a time"],
  ["1h0m0s", "60m", "the form of a duration"],
  ["a,b", "b,a", "the order of what the commas separate"],
])("%s and %s are one value in two forms", async (before, after, how) => {
  const { findings } = await triaged(`On every plan:${update([`~ v = "${before}" -> "${after}"`])}`);
  expect(findings.map(({ title }) => title)).toEqual([`v of a_b.c differs only in ${how}`]);
});
