import { expect, test } from "vitest";
import { samplesIn } from "../../scripts/bench/embed-samples.ts";
import { loader } from "../core/session/simulate.testing.ts";
import { LESSONS } from "../lessons/index.ts";
import { openingOf } from "./opening.ts";

test.each(LESSONS)("the opening of $id has its story, and loses nothing as JSON", async ({ scenario, step }) => {
  const opening = await openingOf(scenario, step, loader);
  expect(opening.story.steps).not.toHaveLength(0);
  expect(JSON.parse(JSON.stringify(opening))).toEqual(structuredClone(opening));
});

test("the openings of recorded plans, errors and reports lose nothing as JSON", { timeout: 120_000 }, async () => {
  const samples = await samplesIn("e2e/recordings/threads");
  expect(samples).not.toHaveLength(0);
  for (const { scenario } of samples) {
    const opening = await openingOf(scenario, undefined, loader);
    expect(JSON.parse(JSON.stringify(opening))).toEqual(structuredClone(opening));
  }
});
