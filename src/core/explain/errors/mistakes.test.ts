import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explained } from "../explain.testing.ts";
import { expectSound } from "./errors.testing.ts";

const cases = readFileSync(new URL("fixtures/mistakes.txt", import.meta.url), "utf8")
  .split(/^#### /m)
  .slice(1)
  .map((text) => {
    const [heading, claims, ...lines] = text.split("\n");
    const [main, ...others] = lines.join("\n").split(/^--- (.*)\n/m);
    const files = { "main.tf": main };
    for (let index = 0; index < others.length; index += 2) files[others[index]] = others[index + 1];
    return [heading, claims.split(" | "), files];
  });

test.each(cases)("%s", async (heading, [kind, ...claims], files) => {
  const { session, findings, first, fixed } = await explained(files, { terraform: heading.split(" @")[1] });
  expect(JSON.stringify(findings)).not.toMatch(/hunter/);
  if (kind === "none") return expect([findings, session.plan().outcome]).toEqual([[], "changes"]);
  expect(first?.kind).toBe(kind);
  findings.forEach(expectSound);
  for (const claim of claims) {
    if (!claim.startsWith("fix: ")) expect(`${first.title} ${first.summary}`).toMatch(new RegExp(claim, "i"));
    else {
      const after = await fixed(claim.slice("fix: ".length));
      expect([after.names, after.session.plan().diagnostics.filter(({ severity }) => severity === "error")]).toEqual([
        [],
        [],
      ]);
    }
  }
});
