import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { looksLikeReport } from "./index.ts";
import { triaged } from "./triage.testing.ts";

// Each fixture is a made-up report with the model-labelled findings that it should give.

const folder = new URL("fixtures/", import.meta.url);
const read = (name, file) => readFileSync(new URL(`${name}/${file}`, folder), "utf8");
const plain = (finding) => finding.replaceAll(/\[.*?\]/g, "");

describe.each(readdirSync(folder))("%s", (name) => {
  const text = read(name, "paste.txt");
  const expected = JSON.parse(read(name, "expect.json"));

  test("gives its versions and findings", async () => {
    const { versions, found, findings } = await triaged(text);
    expect(looksLikeReport(text)).toBe(true);
    expect(versions).toEqual({ terraform: expected.terraform, providers: expected.providers });
    for (const finding of expected.findings) {
      expect(found.map(plain)).toContainEqual(expect.stringContaining(Object.values(finding).join(" ")));
    }
    expect(findings.filter(({ kind }) => expected.absent.includes(kind) || expected.findings.length === 0)).toEqual([]);
  });

  test.each([
    ["saved on Windows", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["quoted in a mail", `On Monday, someone wrote:\n${text.replaceAll(/^/gm, "> ")}`],
  ])("gives the same when %s", async (_, variant) => {
    expect((await triaged(variant)).found).toEqual((await triaged(text)).found);
  });
});
