import { expect, test } from "vitest";
import { explained, recorded, recordedCases } from "../explain.testing.ts";
import { expectSound } from "./errors.testing.ts";

// Each case's expect.json is model-labelled, and has the cause that the first finding must name.
test.each(recordedCases("errors"))("%s", async (name) => {
  const { files, runs } = recorded(name);
  const {
    findings: [wanted],
    absent = [],
  } = JSON.parse(files["expect.json"]);
  const { findings, first, fixed } = await explained(files, runs[0]);
  if (!wanted) return expect(findings).toEqual([]);
  expect(first.kind).toMatch(new RegExp(`^(${wanted.kind ?? ".*"})$`));
  for (const pattern of wanted.says) expect(`${first.title} ${first.summary}`).toMatch(new RegExp(pattern, "i"));
  expect(findings.filter(({ kind }) => absent.includes(kind))).toEqual([]);
  expectSound(first);
  if (wanted.fix) expect((await fixed(first.fixes[0].title)).names).toEqual([]);
});
