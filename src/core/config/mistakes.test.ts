import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { positionAt } from "../base/index.ts";
import { Release } from "../releases/index.ts";
import { loadConfiguration } from "./index.ts";
import { readCases } from "./mistakes.testing.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);
const cases = readCases(new URL("mistakes.txt", FIXTURES));

/** The `init` of 0.12 reads a configuration with a second, looser parser, whose complaints are not simulated. */
const NOT_MATCHED = {
  "0.12.31": [
    "a star in ignore_changes",
    "a destroy provisioner with a variable",
    "required_providers at the top",
    "a region in required_providers",
    "a wrong provider constraint",
    "a wrong required_version",
    "another release required",
    "another release required, beside a mistake",
    "a module without a source",
    "a local source without its dot",
    "a missing module folder",
    "a mistake in a module",
    "an alias that is not passed",
  ],
};

function errorsOf(files, release) {
  const errors = loadConfiguration(files, new Release(release), { missing: "error" }).diagnostics.filter(
    (d) => d.severity === "error",
  );
  const place = ({ file, start }) => ` ${file} line ${positionAt(files.get(file), start).line}`;
  return [...new Set(errors.map(({ title, range }) => title + (range ? place(range) : "")))].sort();
}

for (const recording of readdirSync(FIXTURES).filter((name) => name.endsWith(".json"))) {
  const release = recording.slice("mistakes-".length, -".json".length);
  const recorded = JSON.parse(readFileSync(new URL(recording, FIXTURES), "utf8"));
  describe(`the errors of ${release}`, () => {
    test.each([...cases].filter(([name]) => !NOT_MATCHED[release]?.includes(name)))("%s", (name, files) => {
      expect(errorsOf(files, release)).toEqual(recorded[name]);
    });
  });
}
