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
