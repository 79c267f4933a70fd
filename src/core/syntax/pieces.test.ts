import fc from "fast-check";
import { expect, test } from "vitest";
import { Release } from "../releases/index.ts";
import { parseFile, piecesOf } from "./index.ts";

const BLOCKS = [
  'resource "a" "b" {\n  name = "x-${var.y}"\n}\n',
  "locals {\n  text = <<-END\n    }\n  END\n}\n",
  "/* above */ locals { a = 1 } # beside\n",
  "\n// alone\n",
  'module "m" {\n  inner {\n    all = [1, 2]\n  }\n}\n',
];
const TEXT = BLOCKS.join("").repeat(4);
const TYPED = [
  "",
  " ",
  "x",
  "\n",
  "#",
  "/*",
  "*/",
  '"',
  "{",
  "}",
  "}\n",
  "${",
  "<<END\n",
  "END\n",
  "a = 1\n",
  "\uFEFF",
  ...BLOCKS,
];

function shifted(part, shift) {
  const move = (key, value) => (key === "start" || key === "end" ? value + shift : value);
  return JSON.parse(JSON.stringify(part, move));
}

function expectSameAsWhole(text) {
  const blocks = piecesOf("main.tf", text, new Release())?.pieces.map(({ block, shift }) => shifted(block, shift));
  const { tree, diagnostics } = parseFile("main.tf", text);
  const holdsOnlyBlocks = diagnostics.length + tree.attributes.length === 0;
  expect(JSON.stringify(blocks), text).toBe(holdsOnlyBlocks ? JSON.stringify(tree.blocks) : undefined);
  return holdsOnlyBlocks;
}

test("parses again only the block that is edited", () => {
  const [before, after] = [TEXT, TEXT.replace("a = 1", "a = 100")].map(
    (text) => piecesOf("one.tf", text, new Release()).pieces,
  );
  const isNew = ({ block }, index) => block !== before[index].block;
  expect(after.filter(isNew).map(({ block }) => block.body.attributes[0].value.text)).toEqual(["100"]);
  expect(after.at(-1).shift).toBe(2);
});

test.each([
  ["a comment with a brace follows a block", "a = 1 }", "a = 1 }\n# }"],
  ["a comment opens that a later one closes", 'module "m"', '/* module "m"'],
  ["a heredoc opens that a later one closes", "all = [1, 2]", "all = <<END"],
  ["a block loses the line break before it", "}\nlocals {\n  text", "} locals {\n  text"],
])("reads as the whole text does when %s", (_, before, after) => {
  expectSameAsWhole(TEXT);
  expectSameAsWhole(TEXT.replace(before, after));
});

test("reads as the whole text does when a comment takes in the closing brace, and what opens after it", () => {
  const ending = (last) => `${TEXT}locals {}\n${last} /* one\ntwo */\n`;
  expect(expectSameAsWhole(ending("locals { b = 2 }"))).toBe(true);
  expect(expectSameAsWhole(ending("# locals { b = 2 }"))).toBe(false);
});

test("reads as the whole text does after any series of edits", () => {
  const edit = fc.record({
    at: fc.noBias(fc.nat(9999)),
    cut: fc.constantFrom(0, 0, 1, 2, 30),
    typed: fc.constantFrom(...TYPED),
  });
  const property = fc.property(fc.array(edit, { minLength: 8 }), (edits) => {
    let text = TEXT;
    expectSameAsWhole(text);
    for (const { at, cut, typed } of edits) {
      const place = at % (text.length + 1);
      const edited = text.slice(0, place) + typed + text.slice(place + cut);
      if (expectSameAsWhole(edited)) text = edited;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
