import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { addressesIn, providersFor, readRecording, readRunCases, RUNS } from "../scripts/differential/runs/cases.ts";
import { plan } from "../src/core/engines/terraform/planning.testing.ts";
import { changesOf, driftNoteOf, errorsOf, planBodyOf, restOfJson, warningsOf } from "./essentials.ts";

const WHOLE_JSON = new Set(["1.15.5", "tofu-1.11.5"]);
const suites = readdirSync(RUNS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const recordings = suites.flatMap(({ name }) =>
  readdirSync(new URL(name, RUNS)).map((file) => [name, file.replace(/\.json$/, "")]),
);

describe.each(recordings)("%s in %s", (suite, terraform) => {
  const cases = readRunCases(suite);

  test.each(Object.entries(readRecording(suite, terraform)))("%s", async (name, real) => {
    const { files, options } = cases.get(name);
    const texts = { "terraform.tfstate": real.state ?? "", ...Object.fromEntries(files) };
    const { text, outcome, session } = await plan(texts, { terraform, providers: providersFor(suite), ...options });

    // Old releases answer a bad flag with their usage text.
    if (/^Usage: terraform/m.test(real.text)) return expect(outcome).toBe("errors");
    const errors = (printed) => errorsOf(printed).filter((title) => !title.includes("encountered problems during"));
    expect(errors(text)).toEqual(errors(real.text));
    if (errors(text).length > 0) return;
    for (const part of [driftNoteOf, planBodyOf, warningsOf]) expect(part(text)).toEqual(part(real.text));
    if (real.json) {
      const json = session.planJson();
      expect(changesOf(json)).toEqual(changesOf(real.json));
      expect(changesOf(json, "resource_drift")).toEqual(changesOf(real.json, "resource_drift"));
      if (WHOLE_JSON.has(terraform) && real.json.includes('"configuration"'))
        expect(restOfJson(json)).toEqual(restOfJson(real.json));
    }
    // Which outputs a partial apply leaves behind is not simulated for releases before 1.0.
    const compared = (addresses) =>
      addresses.filter((one) => !(terraform.startsWith("0.") && one.startsWith("output")));
    if (real.left) expect(compared(addressesIn(session.apply().state))).toEqual(compared(real.left));
  });
});
