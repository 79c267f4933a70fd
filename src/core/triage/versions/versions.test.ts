import { expect, test } from "vitest";
import { lineText } from "../../render/index.ts";
import { applyFix } from "../../session/index.ts";
import { loader } from "../../session/simulate.testing.ts";
import { answer, checkFixes, compareReleases, sweep } from "../index.ts";
import { REORDERED, VPN } from "../triage.testing.ts";

test("the sweep names the first good release", async () => {
  const { firstGood, summary } = await sweep(VPN, "aws", loader, { finding: REORDERED });
  expect(firstGood).toBe("4.0.0");
  expect(summary).toMatch(/to 3\.\d+\.\d+ are affected\. The first known good release is 4\.0\.0\./);
});

test("a sweep can be cancelled", async () => {
  expect((await sweep(VPN, "aws", loader, { progress: (done) => done < 2 })).points).toHaveLength(2);
});

test("a comparison marks the lines and names the behaviour", async () => {
  const { left, behaviours } = await compareReleases(VPN, {}, { providers: { aws: "4.0.0" } }, loader);
  expect(left.differing.map((index) => lineText(left.result.lines[index]).trim())).toContain('+ "1.0.0.1",');
  expect(behaviours.find(({ about }) => about.endsWith("dns_servers"))).toMatchObject({
    left: expect.stringContaining("set of string"),
    right: expect.stringContaining("list of string"),
  });
});

test("a fix that moves to another release moves the pin too", async () => {
  const [finding] = (await answer(VPN, loader)).findings;
  expect(applyFix(VPN, finding.fixes[0]).files["main.tf"]).toContain('version = "~> 4.0.0"');
});

test("a fix that leaves the finding, or brings an error, is not offered", async () => {
  const [finding] = (await answer(VPN, loader)).findings;
  const breaking = { title: "Break it", edits: [{ range: { file: "main.tf", start: 0, end: 0 }, text: "}" }] };
  expect(
    (await checkFixes(VPN, { ...finding, fixes: [{ title: "Nothing", edits: [] }, breaking] }, loader)).fixes,
  ).toEqual([]);
});
