import { describe, expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { error, first, NO_ELEMENT } from "./printed.testing.ts";

// Each text is one that a second situation prints too, so the answer must not state the first as fact.

const answers = (cases) =>
  test.each(cases)("%s", async (_, text, said, unsaid = "never said") => {
    const { title, summary } = await first(text);
    expect(`${title}. ${summary}`).toContain(said);
    expect(`${title}. ${summary}`).not.toContain(unsaid);
  });
const mistyped = (source, problem, values = []) =>
  error(
    "Incorrect attribute value type",
    `zone = ${source}`,
    `Inappropriate value for attribute "zone": ${problem}.`,
    values,
  );
const ofDisk = (title) => `Error: ${title}\n\n  with acme_disk.a,\n`;
const afterApply = (problem) =>
  `Error: Provider produced inconsistent result after apply\n\nWhen applying changes to acme_disk.a, provider "acme" produced an unexpected new value: ${problem}.\n\n`;
const unmatched = (size) =>
  `Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_disk.a to include new values learned so far during apply, provider "acme" produced an invalid new value for .mount: planned set element cty.ObjectVal(map[string]cty.Value{"path":cty.UnknownVal(cty.String), "size":${size}}) does not correlate with any element in actual.`;

// prettier-ignore
describe("types", () => {
  answers([
    ["a connection's host", 'Error: Incorrect attribute value type: Inappropriate value for attribute "host": string required.', "the connection block does not set it"],
    ["a listed value that is only looked into", mistyped('lookup(var.places, "eu")', "string required", ["var.places is object with 2 attributes"]), "a list or an object", "is given an object"],
    ["a resource that is only looped over", mistyped("[for p in acme_pool.p : p.zones]", "element 0: string required"), "nested in a list", "gives whole objects"],
    ["an interpolation in brackets", mistyped('["${local.home}"]', "element 0: string required"), "or a whole object"],
    ["an index before a plus", error("Invalid operand", 'size = var.sizes["a"] + 1', "Unsuitable value for left operand: a number is required."), "needs a number", "does not join"],
    ["a bool in the test of a count", error("Incorrect value type", "count = var.on == true ? var.names : []", "Invalid expression value: number required."), "needs a number", "gets a bool"],
    ["a for_each that is made from the listed value", error("Invalid for_each argument", "for_each = keys(var.pools)", 'The given "for_each" argument value is unsuitable: you have provided a value of type list of string.', ["var.pools is map of string with 2 elements"]), "The value is a list of string", "var.pools is a list"],
    ["two plain results", error("Inconsistent conditional result types", "size = var.on ? 1 : false", "The true and false result expressions must have consistent types. The given expressions are number and bool, respectively."), "Neither converts", "elements"],
  ]);
});

// prettier-ignore
describe("access", () => {
  const NULL = "This value is null, so it does not have any attributes.";
  answers([
    ["a value without indexes", error("Invalid index", "zone = upper(var.zone)[0]", "This value does not have any indices."), "or it is a plain value"],
    ["an index that is listed first", error("Unsupported attribute", "zone = var.pools[count.index].zone", "This value does not have any attributes.", ["count.index is 0", "var.pools is tuple with 1 element"]), "The value has no attributes", "count.index has no"],
    ["a collection of unshown type", error("Invalid index", "zone = var.zones[var.tier]", NO_ELEMENT), "a map that lacks the key"],
    ["a negative index", error("Invalid index", "zone = var.zones[local.last]", "The given key does not identify an element in this collection value: a negative number is not a valid index for a sequence.", ["var.zones is tuple with 2 elements", "local.last is -1"]), "below zero"],
    ["a part of a remote output", error("Unsupported attribute", "zone = data.terraform_remote_state.net.outputs.pool.zone", 'This object does not have an attribute named "zone".'), "pool has no attribute zone", "From Terraform 0.12"],
    ["two references with the attribute", error("Unsupported attribute", "zone = var.own ? module.net.zone : local.spec.zone", 'This object does not have an attribute named "zone".', ["local.spec is object with 1 attribute"]), "local.spec has no attribute", "no output"],
    ["a test of another value", error("Attempt to get attribute from null value", "on = var.o != null && var.o.disk.on", NULL, ["var.o.disk is null"]), "var.o.disk is null", "both sides"],
    ["a try() elsewhere in the line", error("Attempt to get attribute from null value", "size = try(var.a, 1) + var.o.size", NULL, ["var.o is null"]), "var.o is null", "lets through"],
    ["a guard that only the thread names", "It seems that && does not short-circuit here.\n\nError: Attempt to get attribute from null value\n", "By what the thread says"],
    ["a null among the keys", error("Invalid for_each set argument", "for_each = toset(var.names)", 'The given "for_each" argument value is unsuitable: "for_each" sets must not contain null values.'), "holds a null"],
  ]);
});

// prettier-ignore
describe("releases, setup and providers", () => {
  answers([
    ["an unknown function in 0.11", "* local.a: 1:3: unknown function called: lenght in:", "or the name is wrong"],
    ["JSON that ends early", error("Error in function call", "a = jsondecode(var.text)", 'Call to function "jsondecode" failed: EOF.'), "breaks off"],
    ["a precondition in a release that is not shown", error("Unsupported block type", "precondition {", 'Blocks of type "precondition" are not expected here.'), "or it is misplaced"],
    ["a variable without a value in 0.11", "Error: Required variable not set: zone", "zone is given no value", "nullable"],
    ["one refused argument, four times", error("Unsupported argument", "tier = 1", 'An argument named "tier" is not expected here.', [], 'module "store"').repeat(4), "has no variable tier", "4 of its"],
    ["a conflict in the service", ofDisk("creating disk: the range conflicts with another subnet"), "an error of its own", "excludes it"],
    ["a conflict of arguments", ofDisk('"name": conflicts with name_prefix'), "excludes it"],
    ["a check that the service makes", ofDisk("creating disk: StatusCode: 400, x9 is not a valid tier"), "The API refuses", "own check"],
  ]);
});

// prettier-ignore
describe("a provider's contradictions", () => {
  const moved = (at, was, is) => afterApply(`.zones[${at}]: was cty.StringVal("${was}"), but now cty.StringVal("${is}")`);
  answers([
    ["an element that is all unknown", unmatched("cty.UnknownVal(cty.Number)"), "a dynamic block"],
    ["an element that is partly unknown", unmatched("cty.NumberIntVal(1)"), "Part of it was unknown", "dynamic block"],
    ["two elements that trade places", moved(0, "a", "b") + moved(1, "b", "a"), "in its own order"],
    ["elements that move up", moved(0, "a", "b") + moved(1, "b", "c"), "or it changed this one", "in its own order"],
    ["a null that gets a value", afterApply('.zone: was null, but now cty.StringVal("a")'), "or it is computed", "zone is not set"],
  ]);
});

// prettier-ignore
describe("crashes", () => {
  const BANNER = "!!!!!!!!!! TERRAFORM CRASH !!!!!!!!!!\n\n";
  const OLD = `${BANNER}See crash.log.\n\n`;
  answers([
    ["the banner of an old release", OLD, "or it is a provider's"],
    ["the banner after a provider's panic", `panic: no disk\n[DEBUG] plugin.terraform-provider-acme_v1: panic: no disk\n\n${OLD}`, "The provider crashed"],
    ["the banner with Terraform's own code", `${BANNER}panic: no disk\ngithub.com/hashicorp/terraform/internal/terraform.walk(0x1)`, "not in a provider"],
    ["a panic in a log that names a plugin", "[DEBUG] plugin: starting\npanic: no disk", "does not show whose"],
    ["Pulumi's banner", "The Pulumi CLI encountered a fatal error.\nPanic:   no stack\n\ngoroutine 1 [running]:", 'not in a provider. The panic is "no stack"'],
    ["the fields of a struct", "Error: Value Conversion Error\n\nmismatch between struct and object: Struct defines fields not found in object: size_gb and tier. Object defines fields not found in struct: size.", "Only the Go struct has size_gb and tier, and only the schema's object has size."],
  ]);
});

describe("a title that is only quoted", () => {
  const sentence = "Each run fails with `Saved plan is stale` for us.\n\n";

  test("is read", async () => {
    expect((await first(sentence)).title).toBe("The state changed after the plan was saved");
  });

  test("gives way to what is pasted", async () => {
    const { findings } = await triaged(sentence + ofDisk("creating disk: StatusCode: 429"));
    expect(findings.map(({ title }) => title)).toEqual(["A limit of the API is reached"]);
  });
});
