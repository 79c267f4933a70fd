import { expect, test } from "vitest";
import { editSince } from "./edit.ts";

test.each([
  ["a changed line", "a\nb\nc", "a\nx\nc", ["-b", "+x"]],
  ["two changes far apart", "a\nb\nc", "x\nb\ny", ["-a", "-c", "+x", "+y"]],
  ["a repeated line", "a\n}", "a\n}\n}", ["+}"]],
  ["lines that only moved", "a\nb\nc", "a\nc\nb", ["-b", "-c", "+c", "+b"]],
  ["only alignment", "a = 1", "\na   = 1\n", undefined],
])("%s", (_, before, after, lines) => {
  expect(editSince({ "main.tf": before }, { files: { "main.tf": after } })[0]?.lines).toEqual(lines);
});
