import { expect, test } from "vitest";
import { wrapProse } from "./wrap-prose.ts";

test("a sentence breaks at its spaces", () => {
  expect(wrapProse("The set has no order, so aws_vpc.main changes.\nWhy?", 14, 9)).toEqual([
    "The set has no order,",
    "so aws_vpc.main",
    "changes.",
    "Why?",
  ]);
});

test.each(["集合には順序がないので、計画が変わります。", "เซตไม่มีลำดับดังนั้นแผนจึงเปลี่ยน", "👩‍👩‍👧‍👦".repeat(12), "W".repeat(30)])(
  "%s fits, and loses nothing",
  (text) => {
    const lines = wrapProse(text, 10, 9);
    const graphemes = (line) => [...new Intl.Segmenter().segment(line)].length;
    expect(lines.join("")).toBe(text);
    expect(Math.max(...lines.map(graphemes))).toBeLessThanOrEqual(10);
    expect(lines.reduce((sum, line) => sum + graphemes(line), 0)).toBe(graphemes(text));
  },
);

test("what does not fit ends in an ellipsis", () => {
  expect(wrapProse("one\ntwo\nthree", 10, 2)).toEqual(["one", "tw…"]);
});
