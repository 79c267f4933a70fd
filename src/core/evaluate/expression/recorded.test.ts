import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { simulatedAnswer } from "../../../../scripts/differential/expressions/simulated.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);

test.each(readdirSync(FIXTURES))("expressions give the answers recorded in %s", (file) => {
  const { terraform, detail, answers } = JSON.parse(readFileSync(new URL(file, FIXTURES), "utf8"));
  const simulated = Object.keys(answers).map((source) => [source, simulatedAnswer(source, terraform, detail)]);
  expect(Object.fromEntries(simulated)).toEqual(answers);
});
