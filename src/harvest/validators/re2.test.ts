import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { samplesOf, translate } from "./re2.ts";

const PATTERNS = [
  String.raw`^[\w+=,.@\-]*$`,
  String.raw`\A([a-z0-9]{3,24})\z`,
  String.raw`^[[:alnum:]_-]+[^\s-]$`,
  String.raw`(?i)^(?P<kind>mon|tue):\d{2}$`,
  String.raw`^[\p{L}\pN_.:/=+\-@]{1,5}$`,
  String.raw`^[]a-c-]{2}\{x\}.$`,
  String.raw`^\x41[\x{20}-\x7e]\S\/$`,
];

test.each(PATTERNS)("%s matches in JavaScript what it matches in Go", (go) => {
  const { source, flags = "" } = translate(go);
  const samples = samplesOf(go, 8);
  expect(samples.filter((text) => !RE2JS.compile(go).matcher(text).find())).toEqual([]);
  for (const text of samples.flatMap((one) => [
    one,
    `${one}\n`,
    one.slice(1),
    one.toUpperCase(),
    `é${one}`,
    `${one}\u00a0`,
  ]))
    expect(new RegExp(source, `u${flags}`).test(text), text).toBe(RE2JS.compile(go).matcher(text).find());
});

test("a pattern with flags in the middle is not translated", () => {
  expect(translate("^a(?i:b)$")).toBeUndefined();
});
