import { expect, test } from "vitest";
import { inPlace } from "./in-place.ts";

const SOURCE = "flatten([\n    var.a,\n  ])";
const at = (start, end, file = "main.tf") => ({ file, start, end });

test("cuts around the part in hand, and takes off the indent of the argument's line", () => {
  expect(inPlace(SOURCE, at(100, 125), at(114, 119))).toEqual({
    before: "flatten([\n  ",
    part: "var.a",
    after: ",\n])",
  });
});

test("marks nothing for a part in another file", () => {
  expect(inPlace("var.a", at(0, 5), at(0, 5, "other.tf"))).toEqual({ before: "var.a", part: "", after: "" });
});
