import fc from "fast-check";
import { expect, test } from "vitest";
import { LimitExceeded } from "../../base/index.ts";
import { outline } from "../outline.testing.ts";
import { traversalsIn } from "../walk.ts";
import { bodyAsObject, parseHcl1File } from "./index.ts";

test.each([
  ["items need no line breaks", 'a = 1, b = true c = "x"', '(object "a" 1 "b" true "c" "x")'],
  [
    "a block is an object under its labels",
    'a "b" { c = 1 } a = { d = 2 }',
    '(object "a" (object "b" (object "c" 1)) "a" (object "d" 2))',
  ],
  ["numbers may be octal or hexadecimal", "a = [010, 0x1F, -1.5]", '(object "a" (tuple 8 31 -1.5))'],
  ["a dash belongs to the name before it", 'a = "${var.n-1 - 1}"', '(object "a" (wrap (- var.n-1 1)))'],
  ["a splat is part of a name", 'a = "${x.y.*.id[0]}"', '(object "a" (wrap (index x.y.*.id 0)))'],
  [
    "quotes nest inside an interpolation",
    'a = "\\t${f("b\\n${c.d}")}"',
    '(object "a" (template "\\t" (f (template "b\\n" c.d))))',
  ],
  ["any doubled dollar sign becomes one", 'a = "$$ $${b}"', '(object "a" "$ ${b}")'],
  ["a flush heredoc loses the marker's indent", "a = <<-E\n    b\n  c\n  E\n", '(object "a" "  b\\nc\\n")'],
  ["JSON strings are interpolated too", '{"a": "${b.c}"}', '(object "a" (wrap b.c))'],
])("in HCL 1, %s", (_, text, expected) => {
  const { tree, diagnostics } = parseHcl1File("main.tf", text);
  expect([outline(bodyAsObject(tree)), diagnostics]).toEqual([expected, []]);
});

test.each([
  ["a {\n", "object expected closing RBRACE got: EOF"],
  ["a {\n b {\n x = var.x\n}\n}\n", "At 3:6: Unknown token: 3:6 IDENT var.x"],
])("%j is refused in Terraform's words", (text, title) => {
  expect(parseHcl1File("main.tf", text).diagnostics).toMatchObject([{ title }]);
});

test("a mistake in an interpolation is placed within its string", () => {
  const [{ value }] = parseHcl1File("main.tf", 'a = "${1 +}"').tree.attributes;
  expect(value.diagnostics).toMatchObject([
    { title: 'parse error at 1:6: expected expression but found "}"', range: { start: 10 } },
  ]);
});

test("ranges point into the file, past escapes", () => {
  const text = 'a = "\\u00e9\\n${var.b}"';
  const [{ range }] = traversalsIn(parseHcl1File("main.tf", text).tree.attributes[0].value);
  expect(text.slice(range.start, range.end)).toBe("var.b");
});

test.each([`a = ${"[".repeat(100_000)}`, `a = "\${${"(".repeat(100_000)}}"`].map((text) => [text.slice(0, 9), text]))(
  "%s… is past the nesting limit",
  (_, text) => {
    expect(() => parseHcl1File("main.tf", text)).toThrow(LimitExceeded);
  },
);

test("the parser never throws", () => {
  const pieces = [...'{}[]()"\\=,.:?*-!#$\n a1'.split(""), "${", "<<E\n", "<<-E\n", "E\n", "/*", "0x", "09", "😀"];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, fc.constantFrom("%", "a = %", 'a = "${%}"'), (text, frame) => {
      expect(
        parseHcl1File(
          "a.tf",
          frame.replace("%", () => text),
        ).diagnostics.length,
      ).toBeLessThan(2);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});

test("a name with thousands of dots is past the nesting limit", () => {
  expect(() => parseHcl1File("main.tf", `a = "\${b${".c".repeat(20_000)}}"`)).toThrow(LimitExceeded);
});
