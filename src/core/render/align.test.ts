import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitExceeded } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { align } from "./align.ts";

function shown(before, after, release = "1.15.5") {
  const matches = align([...before], [...after], { release: new Release(release) });
  const sides = matches.map((match) => [before[match.before], after[match.after]]);
  return sides
    .map(([old, next]) => (old === next ? old : `${old ? `-${old}` : ""}${next ? `+${next}` : ""}`))
    .join(" ");
}

test("of two swapped elements, the first is shown as moved", () => {
  expect(shown("ab", "ba")).toBe("-a b +a");
});

test("from 1.8, lists of one length are compared by position", () => {
  expect(shown("abc", "bcd", "1.7.5")).toBe("-a b c +d");
  expect(shown("abc", "bcd", "1.8.0")).toBe("-a+b -b+c -c+d");
});

test("each element of each side is shown once and in order", () => {
  const list = fc.array(fc.constantFrom("a", "b", "c", "d"));
  const property = fc.property(list, list, fc.constantFrom("0.12.31", "1.15.5"), (before, after, release) => {
    const matches = align(before, after, { release: new Release(release) });
    expect(matches.flatMap((match) => match.before ?? [])).toEqual([...before.keys()]);
    expect(matches.flatMap((match) => match.after ?? [])).toEqual([...after.keys()]);
  });
  fc.assert(property, { seed: 1 });
});

test("one insertion in a long list is found, and a long shuffle is refused", () => {
  const long = Array.from({ length: 20_000 }, (_, index) => String(index));
  const release = new Release();
  expect(align(long, long.toSpliced(500, 0, "new"), { release })[500]).toEqual({ after: 500 });
  expect(() => align(long, long.toReversed(), { release })).toThrow(LimitExceeded);
});
