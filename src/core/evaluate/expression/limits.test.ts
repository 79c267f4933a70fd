import { expect, test } from "vitest";
import { evaluate } from "./evaluate.testing.ts";

/** Locals in which each is `step` of the one before, written there as `X`. */
function chain(first, step, length = 60) {
  const locals = { n0: first };
  for (let n = 1; n <= length; n++) locals[`n${n}`] = step.replaceAll("X", `local.n${n - 1}`);
  return [`local.n${length}`, locals];
}

const BOMB = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\\n");

test.each([
  ["nested ranges", ["[for a in range(1000) : [for b in range(1000) : range(1000)]]"], "units of evaluation work"],
  ["a vast product", ["setproduct(range(1000), range(1000), range(1000))"], "elements in one collection"],
  ["a doubling string", chain('"ab"', '"${X}${X}"'), "characters in one string"],
  ["a doubling list", chain("[1]", "concat(X, X)"), "elements in one collection"],
  ["a doubling tree that shares its parts", chain("[1]", "[X, X]"), "parts in one value"],
  ["a doubling type", chain("[1]", "true ? null : [X, X]"), "parts in one value"],
  ["a doubling number", chain("10", "X * X"), "digits in one number"],
  ["ever deeper brackets", chain("1", "[X]", 250), "levels of nesting"],
  ["a vast exponent", ["1e999999999"], "digits in one number"],
  ["a vast width", ['format("%999999999d", 1)'], "characters in one string"],
  ["a vast indent", ['indent(1e9, "a\\nb")'], "characters in one string"],
  ["a squaring replace", chain('"aaaa"', 'replace(X, "a", X)'), "characters in one string"],
  ["YAML aliases that double", [`yamldecode("a0: &a0 [1]\\n${BOMB}")`], "parts in one value"],
])("%s is refused, by naming the limit", (_name, [source, locals], limit) => {
  expect(() => evaluate(source, { locals })).toThrow(limit);
});

test("a pattern that would backtrack for ever simply does not match", () => {
  expect(evaluate('regexall("^(a+)+$", "${replace(format("%100000s", ""), " ", "a")}!")').json()).toEqual([]);
});

test("a pattern that rereads the text for each match is refused", () => {
  expect(() => evaluate('regexall("a*b|a", replace(format("%1000000s", ""), " ", "a"))')).toThrow(
    "units of evaluation work",
  );
});

test("a template that renders itself is refused where nesting is allowed", () => {
  const files = { "self.tftpl": '${templatefile("self.tftpl", {})}' };
  expect(() => evaluate('templatefile("self.tftpl", {})', { files, terraform: "tofu-1.11.5" })).toThrow(
    "templates inside",
  );
});

test("__proto__ and constructor are ordinary keys and no functions", () => {
  const source = 'merge(jsondecode("{\\"__proto__\\": 1}"), yamldecode("constructor: 2"))';
  expect([...evaluate(source).value.entries.keys()]).toEqual(["__proto__", "constructor"]);
  expect(evaluate("constructor()").diagnostics[0].title).toBe("Call to unknown function");
});
