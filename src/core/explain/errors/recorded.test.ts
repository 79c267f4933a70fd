import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { isFailure } from "../../base/index.ts";
import { explained, recorded, recordedCases } from "../explain.testing.ts";
import { expectSound } from "./errors.testing.ts";

const RECORDINGS = new URL("../../../../e2e/recordings/", import.meta.url);

/** The releases in which real Terraform printed an error. */
function failingRuns(name) {
  const folder = new URL(`${name}/expected/`, RECORDINGS);
  const errors = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".error.txt")) : [];
  return errors.length === 0
    ? []
    : recorded(name).runs.filter(({ terraform }) => errors.some((file) => file.startsWith(terraform)));
}

const topics = readdirSync(RECORDINGS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const cases = topics.flatMap(({ name }) => recordedCases(name)).filter((name) => failingRuns(name).length > 0);

test.each(cases)("each error in %s has a finding with a place and steps", async (name) => {
  for (const releases of failingRuns(name)) {
    const { session, findings } = await explained(recorded(name).files, releases);
    const errors = session.plan().diagnostics.filter((error) => isFailure(error) && !error.unsupported);
    if (errors.length > 0) expect(findings[0]?.shows, releases.terraform).toBe("error");
    for (const finding of findings.filter(({ shows }) => shows === "error")) {
      expect(finding.range, `${releases.terraform} ${finding.title}`).toBeTruthy();
      expectSound(finding);
    }
    // Errors about one argument share a finding, so what must have one is each declaration that has an error.
    const { files } = recorded(name);
    const blockOf = ({ file, start }) => `${file} ${files[file].slice(0, start + 1).match(/^[a-z]/gm)?.length}`;
    const told = new Set(
      findings
        .flatMap(({ range, steps }) => [range, ...steps.flatMap(({ ranges }) => ranges)])
        .filter(Boolean)
        .map(blockOf),
    );
    for (const { range, title } of errors)
      if (range && files[range.file]) expect(told, `${releases.terraform} ${title}`).toContain(blockOf(range));
  }
});
