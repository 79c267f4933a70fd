import { expect, test } from "vitest";
import { readPython } from "./python.ts";
import { readTypeScript } from "./typescript.ts";

test.each([
  ["TypeScript", readTypeScript],
  ["Python", readPython],
])("%s that is nothing but errors is given up early, and the first is reported", (_, read) => {
  const { syntaxErrors } = read("program", `a = 1\n${"] a\n".repeat(20_000)}`);
  expect(syntaxErrors[0].start).toBe(6);
  expect(syntaxErrors.at(-1).end).toBeLessThan(2_000);
});

test("an error inside a type is passed over, but a program that is given up has no statements", () => {
  const line = "const a: Array<#> = 1;\n";
  expect(readTypeScript("index.ts", line)).toMatchObject({ statements: [{ kind: "declare" }], syntaxErrors: [] });
  const { statements, syntaxErrors } = readTypeScript("index.ts", line.repeat(1_000));
  expect(statements).toEqual([]);
  expect(syntaxErrors).not.toEqual([]);
});

test("type predicates, which the grammar lacks, do not stop a long program", () => {
  const part = `const b = a.filter((x): x is string => x !== "");\n${"const a = [1, 2, 3];\n".repeat(40)}`;
  expect(readTypeScript("index.ts", part.repeat(30)).statements).toHaveLength(30 * 41);
});

test("a chain within the limit on nesting is read", () => {
  expect(readTypeScript("index.ts", `${"if (a) b(); else ".repeat(190)}c();`).syntaxErrors).toEqual([]);
});
