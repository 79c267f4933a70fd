import { expect, test } from "vitest";
import { valueToJson } from "../../values/index.ts";
import { readOutput } from "./output.ts";

function sides(text) {
  const [{ address, action, before, after, replacePaths }] = readOutput(text.split("\n")).plans[0].changes;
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
    { name: "a -> b", tags: { K: "v" }, policy: { N: 1 }, rule: [] },
    { name: "c # d", policy: { N: 2 }, rule: [{ port: 80 }] },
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

test("drift is not taken for a planned change", () => {
  expect(readOutput(["# a_b.c has changed", '~ resource "a_b" "c" {', "~ n = 1 -> 2", "}"]).plans).toEqual([]);
});
