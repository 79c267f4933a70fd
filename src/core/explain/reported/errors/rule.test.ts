import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { error, first, NO_ATTRIBUTE, NO_ELEMENT, UNKNOWN } from "./printed.testing.ts";

const printed = readFileSync(new URL("fixtures/printed.txt", import.meta.url), "utf8")
  .split(/^=== /m)
  .slice(1)
  .map((part) => /^(\S+): (.*)\n([^]*)/.exec(part).slice(1));

test.each(printed)("printed by %s: %s", async (release, words, text) => {
  const { findings, scenario } = await triaged(text);
  expect(findings[0].title).toContain(words);
  // A release that an error's advice names is not the one in use.
  expect([undefined, release]).toContain(scenario.terraform);
});

const finalPlan = (from, to) =>
  `Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_disk.a to include new values learned so far during apply, provider "acme" changed the planned action from ${from} to ${to}.`;

test.each([
  [
    error("Invalid operand", 'name = "disk-" + var.n', "Unsuitable value for left operand: a number is required."),
    "+ only adds numbers",
  ],
  [
    error("Invalid operand", 'hot = var.t == "a" || "b"', "Unsuitable value for right operand: a bool is required."),
    "bare string",
  ],
  [
    error("Incorrect value type", "count = var.n > 0 ? true : false", "Invalid expression value: number required."),
    "do not stand for 1 and 0",
  ],
  [
    error("Invalid dynamic for_each value", "for_each = try(var.o.rules, [])", "Cannot use a null value in for_each.", [
      "var.o.rules is null",
    ]),
    "try() guards only against what is absent",
  ],
  [
    error(
      "Invalid function argument",
      "size = tonumber(var.s)",
      'Invalid value for "v" parameter: cannot convert "8G" to number.',
    ),
    "this one does not",
  ],
  [
    error("Unsupported attribute", "zone = data.terraform_remote_state.net.zone", NO_ATTRIBUTE),
    "under its attribute outputs",
  ],
  [error("Unsupported attribute", "zone = acme_pool.p.zone", NO_ATTRIBUTE), "written for another release"],
  [
    error("Invalid count argument", "count = length(local.ids)", UNKNOWN),
    "still to be made, or comes from a data source",
  ],
  [
    error("Invalid count argument", "count = length(data.acme_pool.p.ids)", UNKNOWN),
    "Most likely it comes from a data source",
  ],
  [
    "Error: Cycle: module.net.var.peer (expand), module.net.output.id (expand), local.peer (expand)",
    "from one of its own outputs",
  ],
  [
    "Error: Cycle: module.net.var.peer (expand), module.net.output.id (expand), module.dns.var.zone (expand), module.dns (close)",
    "Most often module.net and module.dns feed each other's inputs",
  ],
  [
    error("Unsupported argument", "for_each = var.ports", 'An argument named "for_each" is not expected here.'),
    "not in a nested block",
  ],
  [
    error(
      "Reference to undeclared resource",
      "port = rule.value",
      'A managed resource "rule" "value" has not been declared.',
    ),
    "only inside a dynamic block",
  ],
  ['* acme_disk.a: "rule.0.port": required field is not set', "one string with no fields"],
  ["Error: Null value found in list\n\n  with acme_disk.a,\n", "not for an element"],
  [
    error(
      "Error in function call",
      'text = templatefile("a.tpl", var.o)',
      'Call to function "templatefile" failed: a.tpl:2,11-18: Invalid template interpolation value; Cannot include the given value in a string template: string required, but have tuple..',
    ),
    "The template needs a string",
  ],
  [
    error(
      "Invalid template interpolation value",
      'text = "is ${var.labels}"',
      "Cannot include the given value in a string template: string required, but have object.",
    ),
    "or a whole map is meant",
  ],
  [
    error(
      "Invalid function argument",
      "size = max(var.sizes)",
      'Invalid value for "numbers" parameter: number required, but have tuple.',
    ),
    "Write ... after the list",
  ],
  [
    error("Null condition", "a = local.on ? 1 : 0", "The condition value is null.", ["local.on is null"]),
    "an input that is left unset or passed in as null",
  ],
  [
    error("Unsupported attribute", "a = module.net.id", "This value does not have any attributes.", [
      "module.net is tuple with 1 element",
    ]),
    "module.net has count",
  ],
  [error("Invalid count argument", "count = length(var.a)", ""), "The error's reason is cut off"],
  [error("Operation failed", "a = var.n > 0", "Error during operation: argument must not be null."), "the operator"],
  [
    `Terraform v1.9.0\n\n${error("Unsupported block type", "precondition {", 'Blocks of type "precondition" are not expected here.')}`,
    "inside the lifecycle block",
  ],
  [
    `With terragrunt:\n\nError: Output refers to sensitive values\n\n  on a.tf line 1:\n   1: output "disks" {\n`,
    "Terragrunt runs the module as the root",
  ],
  [finalPlan("CreateThenDelete", "DeleteThenCreate"), "Terraform decides that, not the provider"],
  [finalPlan("Update", "DeleteThenCreate"), "or an input changed in between"],
  ["* acme_disk.a: diffs didn't match during apply. This is a bug with Terraform.", "works out each change again"],
  ['Error: module "app": missing required argument "version"', "one of Terraform's own arguments"],
])("%s", async (text, words) => {
  expect((await first(text)).summary).toContain(words);
});

test("of two indexes, one is blamed only where the error's values show which", async () => {
  const source = "zone = var.zones[count.index] == var.pools[count.index]";
  const both = ["var.zones is list of string with 3 elements", "var.pools is list of string with 1 element"];
  expect((await first(error("Invalid index", source, NO_ELEMENT, ["count.index is 2", ...both]))).title).toBe(
    "var.pools is too short for the index",
  );
  expect((await first(error("Invalid index", source, NO_ELEMENT))).title).toContain("var.zones or var.pools");
});

test("an error that follows from another comes after it", async () => {
  const { found } = await triaged(
    error(
      "Missing required argument",
      'resource "acme_disk" "a" {',
      'The argument "size_gb" is required, but no definition was found.',
    ) + error("Unsupported argument", "size = 4", 'An argument named "size" is not expected here.'),
  );
  expect(found).toEqual(["schema-mismatch acme_disk.a size", "schema-mismatch acme_disk.a size_gb"]);
});

test.each([
  ["creating disk: StatusCode: 409, a disk of this name already exists", "cloud API", "exists already"],
  ["creating disk: StatusCode: 403", "cloud API", "is not allowed this action"],
  ["the moon is in the wrong phase", "provider", "an error of its own"],
])("a provider's own error is said to be that: %s", async (title, layer, words) => {
  const text = `Error: ${title}\n\n  with acme_disk.a,\n  on main.tf line 1, in resource "acme_disk" "a":\n   1: resource "acme_disk" "a" {\n`;
  expect(await first(text)).toMatchObject({ layer, title: expect.stringContaining(words) });
});

test("another program's error is not put down to a provider", async () => {
  expect((await triaged("The script ends with\n\nError: config.yml not found\n")).findings).toEqual([]);
});

test.each([
  [
    "Invalid template interpolation value",
    'name = "in-${one(acme_zone.z[*].id)}"',
    "The expression result is null. Cannot include a null value in a string template.",
    "acme_zone.z is empty tuple",
    "its count is 0",
  ],
  [
    "Unsupported attribute",
    "size = local.spec.size",
    "Can't access attributes on a primitive-typed value (string).",
    String.raw`local.spec is "{\"size\":1}"`,
    "jsondecode(local.spec)",
  ],
  [
    "Duplicate object key",
    'tags = { for d in var.disks : "${d.zone}a" => d }',
    `Two different items produced the key "a" in this 'for' expression.`,
    'd.zone is ""',
    "d.zone is empty",
  ],
])("the values that an error shows settle its cause: %s", async (title, source, detail, value, words) => {
  expect((await first(error(title, source, detail, [value]))).summary).toContain(words);
});

test.each([
  [
    'Error: Attempt to index null value\n\n  on main.tf line 3, in locals:\n   3:   zone = lookup(data.acme_zones.all.list[0], "name")\n    |----------------\n    | data.acme_zones.all.list is null\n\nThis value is null, so it does not have any indices.',
    "the data source found nothing",
  ],
  [
    '```\nresource "acme_disk" "a" {\n  peer = var.on ? acme_disk.b.id : null\n}\nresource "acme_disk" "b" {\n  peer = acme_disk.a.id\n}\n```\nError: Cycle: acme_disk.a, acme_disk.b',
    "a conditional that is not taken",
  ],
  ['Error: Unsupported block type\n\nBlocks of type "dynamic" are not expected here.', "stands in a module call"],
  [
    "Error: Inconsistent dependency lock file\n\n  - provider registry.opentofu.org/acme/acme: required by this configuration but no version is selected",
    "Terraform wrote it",
  ],
  [
    "Error: Plugin did not respond\n\npanic: interface conversion: interface {} is nil, not bool",
    "null or missing in the API's answer",
  ],
  [
    'Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_disk.a to include new values learned so far during apply, provider "acme" produced an invalid new value for .hot: was cty.False, but now null.',
    "its default of false",
  ],
  [
    "Error: Value Conversion Error\n\nunexpected error converting StringValue to StringValuable: [{bad time}]",
    "a type of its own",
  ],
  [
    "Diagnostics:\n  pulumi:providers:acme (default):\n    error: could not read plugin [/opt/acme] stdout: EOF",
    "ended without an answer",
  ],
])("the cause of %j", async (text, words) => expect((await triaged(text)).findings[0].summary).toContain(words));
