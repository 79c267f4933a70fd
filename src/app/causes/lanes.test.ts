import { expect, test } from "vitest";
import { rowsOf } from "./lanes.ts";

const chain = (names, ...pairs) => ({
  nodes: names.map((id) => ({ id, label: id, depth: 0, changes: [] })),
  edges: pairs.map(([from, to]) => ({ from, to, attribute: `${from}_id`, forces: false })),
});
const drawn = (given) =>
  rowsOf(given).map(({ node, lane, edge, isNamed, below }) => [isNamed ? node.id : "", edge?.lane, lane, below]);

test("puts what follows from a node right under it, and keeps its lane open for the rest", () => {
  expect(
    drawn(chain(["vpc", "subnet", "group", "nic"], ["vpc", "subnet"], ["vpc", "group"], ["subnet", "nic"])),
  ).toEqual([
    ["vpc", undefined, 0, [0]],
    ["subnet", 0, 1, [0, 1]],
    ["nic", 1, 2, [0]],
    ["group", 0, 1, []],
  ]);
});

test("draws a node with two edges into it once, below both of their sources", () => {
  const diamond = chain(
    ["vpc", "subnet", "group", "nic"],
    ["vpc", "subnet"],
    ["vpc", "group"],
    ["subnet", "nic"],
    ["group", "nic"],
  );
  expect(drawn(diamond)).toEqual([
    ["vpc", undefined, 0, [0]],
    ["subnet", 0, 1, [0, 1]],
    ["group", 0, 2, [1, 2]],
    ["", 1, 3, [2, 3]],
    ["nic", 2, 3, []],
  ]);
});
