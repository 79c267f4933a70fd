import { describe, expect, test } from "vitest";
import { triaged } from "../../../triage/triage.testing.ts";
import { error, first, NO_ATTRIBUTE, NO_ELEMENT, UNKNOWN } from "./printed.testing.ts";
import { referencesIn } from "./shown-code.ts";

const published = (text) => text.replaceAll("on main.tf", "on .terraform/modules/store/main.tf");
const code = (text) => `\n\`\`\`\n${text}\n\`\`\`\n`;
const refused = (name, block = 'module "store"') =>
  error("Unsupported argument", `${name} = 1`, `An argument named "${name}" is not expected here.`, [], block);
const unlike = (source, types) =>
  error(
    "Inconsistent conditional result types",
    `size = ${source}`,
    `The true and false result expressions must have consistent types. The given expressions are ${types}, respectively.`,
  );
const NO_STRING = 'Inappropriate value for attribute "zone": string required.';
const SHORT = ["count.index is 3", "var.zones is list of string with 2 elements"];

const says = (cases) =>
  test.each(cases)("%s", async (words, text) => {
    expect((await first(text)).summary).toContain(words);
  });

describe("the quoted expression", () => {
  says([
    [
      "Write floor() in place of ceil()",
      error("Invalid index", "zone = var.zones[ceil(count.index / 2)]", NO_ELEMENT, SHORT),
    ],
    ["adds to the position", error("Invalid index", "zone = var.zones[count.index + 1]", NO_ELEMENT, SHORT)],
    [
      "count is larger than its length",
      "* acme_disk.a[2]: index 2 out of range for list var.zones (max 2) in:\n\n${var.zones[count.index]}",
    ],
    [
      "guarded by var.pooled",
      error("Invalid index", "zone = var.pooled ? acme_pool.p[0].zone : null", NO_ELEMENT, [
        "acme_pool.p is empty tuple",
      ]),
    ],
    [
      "puts a list in brackets",
      error("Invalid index", "zone = module.net.zones[1]", NO_ELEMENT, ["module.net.zones is tuple with 1 element"]),
    ],
    [
      "keyed by another field",
      error("Invalid index", "zone = acme_pool.p[each.key].zone", NO_ELEMENT, [
        "acme_pool.p is object with 2 attributes",
        'each.key is "c"',
      ]),
    ],
    [
      "whether var.pool_id is set",
      error("Invalid count argument", "count = var.on && var.pool_id != null ? 1 : 0", UNKNOWN),
    ],
    [
      "of acme_pool and of data.acme_pool",
      unlike("var.own ? acme_pool.p[0] : data.acme_pool.p[0]", "object and object"),
    ],
    ["would have to become a map", unlike("var.on ? local.all : tomap({})", "object and map of dynamic")],
    ["[] stands for nothing", unlike("var.on ? var.labels : []", "map of string and tuple")],
    ["An index after [*]", unlike('var.on ? acme_pool.p[*].zone[0] : ""', "tuple and string")],
    [
      "has no attribute zone there",
      error(
        "Unsupported attribute",
        'zone = join("", acme_pool.p.*.zone)',
        'This object does not have an attribute named "zone".',
      ),
    ],
    [
      "that is no fallback",
      error(
        "Error in function call",
        'zone = coalesce(var.zone, "")',
        'Call to function "coalesce" failed: no non-null, non-empty-string arguments.',
      ),
    ],
    [
      "By the style of this line",
      published(error("Incorrect attribute value type", 'zone = "${element(var.zones, 0)}"', NO_STRING)),
    ],
  ]);
});

describe("the report's code", () => {
  says([
    [
      "count, which is taken from var.names, is larger",
      error("Invalid index", "zone = var.zones[count.index]", NO_ELEMENT, SHORT) +
        code('resource "acme_disk" "a" {\n  count = length(var.names)\n}'),
    ],
    [
      "is given pool_id from acme_pool.p",
      published(error("Invalid count argument", "count = local.pool_given ? 1 : 0", UNKNOWN)) +
        code('module "store" {\n  source = "acme/store/acme"\n  net = acme_net.n.id\n  pool_id = acme_pool.p.id\n}'),
    ],
    [
      "the same folder as that of module.net",
      `Error: module "store": "tier" is not a valid argument\n${code('module "net" {\n  source = "./net"\n}\nmodule "store" {\n  source = "./net"\n}')}`,
    ],
  ]);

  test("text in quotes is never taken for a reference", () => {
    expect(referencesIn('f("pass_word.one", "pass_word.two-${var.a}-pass_word.three", acme_pool.p.id)')).toEqual([
      "var.a",
      "acme_pool.p",
    ]);
  });
});

describe("the other errors, and the thread", () => {
  says([
    ["4 of its arguments are refused", ["a", "b", "c", "d"].map((name) => refused(name)).join("")],
    [
      "uses other names than the module does",
      '1 error(s) occurred:\n\n  module store: size is not a valid parameter\n  module store: required variable "size_gb" not set',
    ],
    [
      "most likely the new release has removed",
      `This began after upgrading the acme provider.\n\n${error("Unsupported argument", "ti", "")}`,
    ],
    [
      "came with an upgrade of the provider",
      `Since updating the provider:\n\n${error("Unsupported attribute", "zone = acme_pool.p.zone", NO_ATTRIBUTE)}`,
    ],
    ["came with an upgrade of the module", `After bumping the module I get:\n\n${refused("tier")}`],
    [
      "written for Terraform 0.11",
      `${error("Incorrect attribute value type", "zone = local.z", NO_STRING)}This is not yet ported to 0.12.`,
    ],
    [
      "An import evaluates the whole configuration",
      `Only terraform import fails.\n\n${error("Invalid count argument", "count = length(local.ids)", UNKNOWN)}`,
    ],
  ]);

  test("an upgrade that did not help blames no release", async () => {
    const { summary } = await first(
      `${refused("tier", 'resource "acme_disk" "a"')}After updating it is still not fixed.`,
    );
    expect(summary).toContain("or it is misspelt");
  });
});

describe("cycles", () => {
  const gone = "Error: Cycle: acme_disk.a (destroy), acme_pool.p (destroy)";
  says([
    ["the dependencies that the state records", gone],
    ["provider.acme is configured from something", `${gone}, provider.acme`],
    ["a provider is configured from something", `Our provider is configured from the pool.\n\n${gone}`],
    [
      "With create_before_destroy",
      "Error: Cycle: acme_disk.a (destroy deposed 1f), acme_disk.a, acme_pool.p (destroy)",
    ],
    ["a provisioner with when = destroy", `I added a destroy provisioner.\n\n${gone}, local.zone`],
    [
      "The input peer of module.a.module.b",
      "Error: Cycle: module.a.module.b.var.peer (expand), module.a.module.b.output.id (expand)",
    ],
  ]);
});

describe("an index whose reason is cut off", () => {
  const cut = error("Invalid index", "zone = var.zones[count.index]", "", ["count.index is 0"]);
  says([
    ["var.zones is empty, or it is a set", cut],
    ["the thread says that it is a set", `That variable is actually a set.\n\n${cut}`],
    ["own length", code('resource "acme_disk" "a" {\n  count = length(var.zones)\n}') + cut],
  ]);
});

describe("reading", () => {
  says([
    ["the object is gone", "* acme_disk.a: failed to get disk\ncaused by: the answer had status 410"],
    [
      "checks it during validation",
      error(
        "Invalid for_each argument",
        "for_each = var.ids",
        "It cannot be determined until apply.",
        ["var.ids is a map of string, known only after apply"],
        "import",
      ),
    ],
    [
      "as a nested block is even with one element",
      "I get this:\n\n  4:   zone = acme_pool.p.place.zone\n\nThis value does not have any attributes.",
    ],
    [
      "Its list holds lists or maps",
      "1 error(s) occurred:\n\n* element: element() may only be used with flat lists, this list contains elements of type list in:",
    ],
    ["The template needs a string", "It says: Cannot include the given value in a string template: string required."],
    [
      "var.tags is null. Before Terraform 1.12",
      'Error: Invalid function argument  on main.tf line 2, in locals:  2:   a = var.tags != null && length(var.tags) > 0    ├────────────────    │ var.tags is nullInvalid value for "value" parameter: argument must not be null.',
    ],
    ["provisioner or its connection", `Error: Invalid index: ${NO_ELEMENT}`],
    ["has no tier", '# Stops with error module "store": "tier" is not a valid argument\n\nNo idea why.'],
    [
      "only the variables in vars",
      "This error:\n\ndata.template_file.t: failed to render : 1:3: unknown variable accessed: HOME",
    ],
    ["this command took -force", "Error: Failed to parse command-line flags\n\nflag provided but not defined: -force"],
    [
      "the set's size is unknown",
      'Error: Provider produced invalid plan\n\nProvider "acme" planned an invalid value for acme_disk.a.rules: count in plan (cty.UnknownVal(cty.Number)) disagrees with count in config (cty.NumberIntVal(3)).',
    ],
    [
      "acme_pool.p is empty",
      `# Error: Invalid index\n\nann · description · 2024-01-01\n### Version\n\n...\n\nann · comment · 2024-01-01\n${error("Invalid index", "zone = acme_pool.p[0].zone", NO_ELEMENT, ["acme_pool.p is empty tuple"])}`,
    ],
  ]);

  test("an error in a title gives way to the same one with its source", async () => {
    const { findings } = await triaged(
      `# Error: Invalid index\n\nIt broke today.\n\n${error("Invalid index", "var.zones[3],", NO_ELEMENT, SHORT, "locals")}`,
    );
    expect(findings.map(({ title }) => title)).toEqual(["var.zones is too short for the index"]);
  });

  test.each(["Missing name for resource", "Missing type for resource", "Extraneous label for variable"])(
    "%s",
    async (title) => {
      const { steps } = await first(`Error: ${title}\n\n  on main.tf line 1:\n   1: resource {\n`);
      expect(JSON.stringify(steps.at(-1))).toContain(title);
    },
  );
});
