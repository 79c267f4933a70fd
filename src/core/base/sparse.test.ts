import { expect, test } from "vitest";
import { Row } from "./row.ts";
import { Sparse } from "./sparse.ts";

const row = Row.of(new Map(Object.entries({ first: 0, gap: 1, last: 2 })));

test.each([
  [Sparse.of(row, (part) => (part === 1 ? undefined : part)), ["first", "gap", "last"]],
  [new Sparse([0, undefined, 2]), ["0", "1", "2"]],
])("it reads as a map without its gaps", (sparse, [first, gap, last]) => {
  expect(new Map(sparse)).toEqual(
    new Map([
      [first, 0],
      [last, 2],
    ]),
  );
  expect([...sparse.keys(), ...sparse.values(), sparse.size]).toEqual([first, last, 0, 2, 2]);
  expect([sparse.get(first), sparse.has(first), sparse.get(last)]).toEqual([0, true, 2]);
  expect([gap, "3", "length", "constructor"].filter((key) => sparse.has(key))).toEqual([]);
});
