import { expect, test } from "vitest";
import { editable, Row } from "./row.ts";

const map = new Map([
  ["__proto__", 1],
  ["name", 2],
]);

test("a row reads as the map that it was made of", () => {
  const row = Row.of(map);
  const visited = [];
  row.forEach((part, name) => visited.push([name, part]));
  expect(visited).toEqual([...map]);
  expect([...row]).toEqual([...map]);
  expect([...row.keys(), ...row.values(), row.size]).toEqual(["__proto__", "name", 1, 2, 2]);
  expect([row.get("name"), row.get("constructor"), row.has("constructor")]).toEqual([2, undefined, false]);
});

test.each([map, Row.of(map)])("editing a copy leaves the original as it was", (original) => {
  const copy = editable(original);
  copy.set("name", 3);
  expect([original.get("name"), copy.get("name")]).toEqual([2, 3]);
});
