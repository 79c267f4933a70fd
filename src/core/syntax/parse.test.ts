import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LimitExceeded } from "../base/index.ts";
import {
  keywordOf,
  parseExpression,
  parseFile,
  parseTemplate,
  resolveBlocks,
  staticTraversal,
  traversalsIn,
  visitBody,
} from "./index.ts";
import { outline } from "./outline.testing.ts";

function read(source) {
  const { tree, diagnostics } = parseExpression("e", source);
  expect(diagnostics).toEqual([]);
  return tree;
}

describe("an expression", () => {
  test.each([
    [
      "operators bind by precedence, from the left",
      "1 - 2 - 3 * 4 < 5 || !a && b",
      "(|| (< (- (- 1 2) (* 3 4)) 5) (&& (! a) b))",
    ],
    ["conditionals nest to the right", "a ? 1 : b ? 2 : 3", "(conditional a 1 (conditional b 2 3))"],
    ["constant steps stay in the traversal", 'a.b[0]["c"].1', 'a.b[0]["c"][1]'],
    ["a computed key is an index", "a[b].c", "(relative (index a b)).c"],
    ["a full splat takes the index after it", "a[*].b[0]", "(splat a (relative (item)).b[0])"],
    ["the older splat does not", "a.*.b[0]", "(relative (splat a (relative (item)).b))[0]"],
    [
      "a bare key is text, and one in parentheses is a reference",
      "{ a = 1, (b) : 2\n null = 3 }",
      '(object "a" 1 (parentheses b) 2 "null" 3)',
    ],
    ["a provider's function keeps its namespace", "provider::aws::arn_parse(a...)", "(provider::aws::arn_parse a)"],
    ["a lone interpolation is not a template", '"${a}"', "(wrap a)"],
    ["escapes and doubled signs are resolved", '"\\u00e9\\n$${a} %%{b} $$ 5%"', '"é\\n${a} %{b} $$ 5%"'],
    [
      "directives become conditionals and joins",
      '"%{ if a }x%{ else }%{ for v in b }${v}%{ endfor }%{ endif }"',
      '(template (conditional a (template "x") (template (join (for b (template v))))))',
    ],
    ["a tilde strips the space beside it", '" a ${~ b ~} c "', '(template " a" b "c ")'],
    ["a flush heredoc loses its shared indent", "<<-E\n    a\n\n      ${b}\n  E\n", '(template "a\\n\\n  " b "\\n")'],
    ["a heredoc keeps its backslashes", "<<E\n\\n E\nE\n", '"\\\\n E\\n"'],
    ["comments are passed over", "[1, # a\n /* b */ 2 // c\n]", "(tuple 1 2)"],
  ])("%s", (_, source, expected) => {
    expect(outline(read(source))).toBe(expected);
  });

  test("reads only the names that its for clauses leave free", () => {
    const names = traversalsIn(read("[for k, v in v : k.a + v[x] if y]")).map(({ root }) => root);
    expect(names).toEqual(["v", "x", "y"]);
  });

  test("can name the null provider", () => {
    expect(outline(staticTraversal(read("null.other")))).toBe("null.other");
  });

  test("must be all of the text", () => {
    expect(parseExpression("e", "1 2").diagnostics).toMatchObject([
      { title: "Extra characters after expression", range: { start: 2 } },
    ]);
  });
});

test("a template file is text with sequences in it", () => {
  expect(outline(parseTemplate("t", 'say "${a}"\n').tree)).toBe('(template "say \\"" a "\\"\\n")');
});

describe("a file", () => {
  test("has ranges that an editor can use", () => {
    const text = '# 😀\nresource "a" "b" {\n  c = [1, 2]\n}\n';
    const [block] = parseFile("main.tf", text).tree.blocks;
    const cut = ({ start, end }) => text.slice(start, end);
    expect([block.headerRange, block.labelRanges[1], block.body.attributes[0].range].map(cut)).toEqual([
      'resource "a" "b"',
      '"b"',
      "c = [1, 2]",
    ]);
  });

  test("keeps the blocks after a mistake", () => {
    const { tree, diagnostics } = parseFile("main.tf", "a {\n  b = [1 2]\n}\nc {\n}\n");
    expect(diagnostics.map(({ title }) => title)).toEqual(["Missing item separator"]);
    expect(tree.blocks.map(({ type }) => type)).toEqual(["a", "c"]);
  });

  test("in JSON has blocks where a schema says so, and templates in its strings", () => {
    const { tree } = parseFile("main.tf.json", '{"//": "note", "a": {"x": [{"b": "v-${c}"}, {"b": "list"}]}}');
    const { blocks, attributes } = resolveBlocks(tree, (name) => (name === "a" ? ["name"] : undefined)).tree;
    const [first, second] = blocks.map(({ body }) => body.attributes[0].value);
    expect([attributes, blocks.map(({ labels }) => labels)]).toEqual([[], [["x"], ["x"]]]);
    expect([outline(first), keywordOf(second)]).toEqual(['(template "v-" c)', "list"]);
  });

  test.each(["[", "(", "{a=", '"${', "-", "a?b:", "1+", "a[*]"].map((piece) => [piece]))(
    "with 100,000 times %s is past the nesting limit",
    (piece) => {
      const source = piece === "a[*]" ? `a${"[*]".repeat(100_000)}` : piece.repeat(100_000);
      expect(() => parseFile("main.tf", `a = ${source}`)).toThrow(LimitExceeded);
    },
  );

  test("never makes the parser throw, or point outside the text", () => {
    const pieces = [
      ..."{}[]()\"\\=,.:?*-!#\n 'a1".split(""),
      "${",
      "%{",
      "~}",
      "for ",
      " in ",
      "if ",
      "endif",
      "<<E\n",
      "E\n",
      "=>",
      "...",
      "::",
      "/*",
      "😀",
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(texts, fc.constantFrom("", "a = ", 'a = "', '{"a": "'), (rest, start) => {
        const text = start + rest;
        const { tree, diagnostics } = parseFile(start.startsWith("{") ? "a.tf.json" : "a.tf", text);
        const ranges = diagnostics.map(({ range }) => range);
        visitBody(tree, ({ range }) => ranges.push(range));
        expect(
          ranges.filter((range) => !(range.start >= 0 && range.start <= range.end && range.end <= text.length)),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 3_000 },
    );
  });
});
