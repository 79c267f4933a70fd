import { base64urlnopad } from "@scure/base";
import CRC32 from "crc-32";
import fc from "fast-check";
import { deflateSync, strToU8 } from "fflate";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "./link.ts";

const link = { scenario: { files: { "main.tf": 'output "a" { value = "é 🙂" }\n' }, terraform: "1.5.7" } };
const problem = (fragment) => decodeLink(fragment).problem;

function sealed(bytes) {
  const data = base64urlnopad.encode(deflateSync(bytes));
  return `v1.${data}.${(CRC32.bstr(data) >>> 0).toString(16).padStart(8, "0")}`;
}

test("any files come back as they were", () => {
  const files = fc.dictionary(fc.string(), fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(files, (given) => {
      expect(Object.entries(decodeLink(encodeLink({ scenario: { files: given } })).link.scenario.files)).toEqual(
        Object.entries(given),
      );
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a file may be called __proto__", () => {
  const files = JSON.parse('{"__proto__": "a", "constructor": "b"}');
  expect(Object.keys(decodeLink(encodeLink({ scenario: { files } })).link.scenario.files)).toEqual([
    "__proto__",
    "constructor",
  ]);
});

test("a link of format 1 opens whole", () => {
  const frozen = JSON.parse(readFileSync(new URL("fixtures/link-v1.json", import.meta.url), "utf8"));
  expect(decodeLink(frozen.fragment)).toEqual({ ok: true, link: frozen.link });
});

test("a link cut anywhere says so", () => {
  const fragment = encodeLink(link);
  for (let end = 1; end < fragment.length; end++) expect(problem(fragment.slice(0, end))).toContain("cut");
});

test("a link broken across lines, with a bracket after it, still opens", () => {
  const fragment = encodeLink(link);
  expect(decodeLink(`#${fragment.slice(0, 30)}%0A${fragment.slice(30)}).`)).toEqual({ ok: true, link });
});

test("a newer format is named", () => expect(problem("v2.abc.00000000")).toContain("newer whyplan"));

test("wrong content is named", () => {
  expect(problem(sealed(strToU8('{"scenario":{"files":{"a":1}}}')))).toContain("scenario.files");
});

test("a compression bomb is refused at the limit", () => {
  expect(problem(sealed(new Uint8Array(20_000_000)))).toContain("bytes in an inflated link");
});

test("the optional keys of format 1 come back, and a digest that is none is refused", () => {
  const scenario = {
    files: {},
    fileFacts: { "a.zip": { md5: "0".repeat(32) }, b: {} },
    varFiles: ["a"],
    workspace: "b",
  };
  const step = { kind: "edited", address: "a.b", attribute: "c", line: { plan: "next", address: "a.b", index: 2 } };
  expect(decodeLink(encodeLink({ scenario, step, view: "next" })).link).toEqual({ scenario, step, view: "next" });
  expect(problem(encodeLink({ scenario: { files: {}, fileFacts: { a: { md5: "xyz" } } } }))).toContain("fileFacts");
});
