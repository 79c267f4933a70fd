import { expect, test } from "vitest";
import { valueToJson } from "../../values/index.ts";
import { readOutput } from "./index.ts";

const readPlanText = (text) => readOutput(text.split("\n")).plans.at(-1);

function sides(text) {
  const [{ address, action, before, after, replacePaths }] = readPlanText(text).resources;
  return [address, action, JSON.parse(valueToJson(before)), JSON.parse(valueToJson(after)), replacePaths];
}

test("a nested plan gives before and after, even without indentation or its end", () => {
  const plan = `# a_b.c["x"] must be replaced
-/+ resource "a_b" "c" {
~ name = "a -> b" -> "c # d" # forces replacement
- tags = {
- "K" = "v"
} -> null
~ policy = jsonencode(
~ {
~ N = 1 -> 2
}
)
+ rule {
+ port = 80`;
  expect(sides(plan)).toEqual([
    'a_b.c["x"]',
    "delete-then-create",
    { name: "a -> b", tags: { K: "v" }, policy: '{"N":1}', rule: [] },
    { name: "c # d", tags: null, policy: '{"N":2}', rule: [{ port: 80 }] },
    [["name"]],
  ]);
});

test("a flat plan gives lists in order and sets without their codes", () => {
  const plan = `  ~ module.m.a_b.c.1
      list.0:          "x" => "y"
      list.1:          "y" => "x"
      set.2006554788:  "old" => ""
      set.4002466078:  "" => "new"`;
  expect(sides(plan)).toEqual([
    "module.m.a_b.c[1]",
    "update",
    { list: ["x", "y"], set: ["old"] },
    { list: ["y", "x"], set: ["new"] },
    [],
  ]);
});

test("drift, reasons, moves, imports, deposed objects and outputs are read", () => {
  const plan = readPlanText(`  # a_b.gone has been deleted
  - resource "a_b" "gone" {
      - id = "1" -> null
    }

  # a_b.old has moved to module.m["a b"].a_b.new
    resource "a_b" "new" {
        id = "2"
    }

  # a_b.c (deposed object 0f3a) will be destroyed
  - resource "a_b" "c" {}

  # a_b.c will be updated in-place
  # (imported from "c-1")
  ~ resource "a_b" "c" {
      ~ n = 1 -> 2
    }

  # a_b.d[2] will be destroyed
  # (because index [2] is out of range for count)
  - resource "a_b" "d" {
    }

Plan: 1 to import, 0 to add, 1 to change, 2 to destroy.

Changes to Outputs:
  ~ size = 1 -> 2
  + name = "x"
`);
  expect(plan.drift).toMatchObject([{ address: "a_b.gone", action: "delete" }]);
  expect(plan.resources).toMatchObject([
    { movedFrom: "a_b.old", action: "no-op", instance: { module: [{ name: "m", key: "a b" }], name: "new" } },
    { deposed: "0f3a", action: "delete" },
    { importId: "c-1", action: "update" },
    { reason: "delete_because_count_index", instance: { key: 2 } },
  ]);
  expect(plan.outputs.map(({ name, action }) => `${action} ${name}`)).toEqual(["update size", "create name"]);
});

test("a heredoc keeps its own dashes and indentation, and a value may change its type", () => {
  const plan = `  ~ resource "a_b" "c" {
      ~ text = <<-EOT
            items:
          -   - one
          +   - two
            - three
        EOT
      ~ json = jsonencode(
          ~ {
              ~ Action = "get" -> [
                  + "get",
                ]
            } # forces replacement
        )
    }`;
  expect(sides(plan).slice(2)).toEqual([
    { text: "items:\n  - one\n- three\n", json: '{"Action":"get"}' },
    { text: "items:\n  - two\n- three\n", json: '{"Action":["get"]}' },
    [["json"]],
  ]);
});

test("a sensitive value that changes has two sides that differ", () => {
  const [{ before, after }] = readPlanText('~ resource "a_b" "c" {\n~ key = (sensitive value)\n}').resources;
  expect([before, after].map((side) => side.entries.get("key").marks)).toEqual([["sensitive"], ["sensitive"]]);
  expect(before).not.toEqual(after);
});

test.each([
  [
    "lines with no header",
    "It repeats:\n\n  ~ size = 1 -> 2\n\nWhy is that so?",
    ["", "update", { size: 1 }, { size: 2 }, []],
  ],
  [
    "inline code",
    "I get `+ on = true # forces replacement` each time.",
    ["", "delete-then-create", { on: null }, { on: true }, [["on"]]],
  ],
  ["a lone block", "- nic {\n- lan = 1 -> null\n}", ["", "update", { nic: [{ lan: 1 }] }, { nic: [] }, []]],
  [
    "a header with no sign",
    'resource "a_b" "c" {\n  - pool = "p" -> null\n}',
    ["a_b.c", "update", { pool: "p" }, { pool: null }, []],
  ],
])("a plan is found in %s", (_, text, expected) => expect(sides(text)).toEqual(expected));

test("a diff of a configuration is no plan", () => {
  expect(readPlanText('resource "a_b" "c" {\n-  source = "a -> b"\n+  source = "c"\n}')).toBeUndefined();
});

test("a printed string loses its quotes and escapes, and any other text stays as it is", () => {
  const plan = `+ resource "a_b" "c" {\n+ a = "x\\"\\n\\u00e9"\n+ b = {"k": 1}\n+ c = “y”\n}`;
  expect(sides(plan)[3]).toEqual({ a: 'x"\né', b: '{"k": 1}', c: "y" });
});

test("an arrow in a comment of the configuration is no change", () => {
  expect(readPlanText("size = pick(var.sizes) # big -> small\nzone = var.zone // a -> b")).toBeUndefined();
});

test("a secret of 0.11 is sensitive on both sides, with or without quotes", () => {
  for (const hidden of ["<sensitive>", '"<sensitive>"']) {
    const [{ before, after }] = readPlanText(`~ a_b.c\n  key: ${hidden} => ${hidden} (attribute changed)`).resources;
    expect([before, after].map(({ entries }) => entries.get("key").marks)).toEqual([["sensitive"], ["sensitive"]]);
  }
});

test("a change of 0.11 is read past a line that a redaction has broken, and its masked hash codes make a set", () => {
  const plan = `-/+ a_b.c (new resource required)
  arn: "arn:xxxx => <computed>
  groups.#: "0" => "1" (forces new resource)
  groups.xxxxxxxx: "" => "g" (forces new resource)`;
  expect(sides(plan).slice(0, 4)).toEqual(["a_b.c", "delete-then-create", { groups: [] }, { groups: ["g"] }]);
});
