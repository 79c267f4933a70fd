import { expect, test } from "vitest";
import { valueToJson } from "../../values/index.ts";
import { triaged } from "../triage.testing.ts";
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
  expect((await triaged(plan)).found).toEqual([]);
});

test("a printed string loses its quotes and escapes, and any other text stays as it is", () => {
  const plan = `+ resource "a_b" "c" {\n+ a = "x\\"\\n\\u00e9"\n+ b = {"k": 1}\n+ c = “y”\n}`;
  expect(sides(plan)[3]).toEqual({ a: 'x"\né', b: '{"k": 1}', c: "y" });
});

test("of the findings that output shows by itself, the first hundred are given", async () => {
  const error = (_, at) => `Error: Cannot index a set value\n\n  on main.tf line 1, in resource "a_b" "c${at}":\n`;
  const { found } = await triaged(Array.from({ length: 150 }, error).join("\n"));
  expect([found.length, found.at(-1)]).toEqual([100, "set-not-indexable a_b.c99"]);
});
