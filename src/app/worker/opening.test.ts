import { expect, test } from "vitest";
import { loader } from "../../core/session/simulate.testing.ts";
import { LESSONS } from "../../lessons/index.ts";
import { openingOf } from "./opening.ts";

test.each(LESSONS)("the opening of $id has its story, and loses nothing as JSON", async ({ scenario, step }) => {
  const opening = await openingOf(scenario, step, loader);
  expect(opening.story.steps).not.toHaveLength(0);
  expect(JSON.parse(JSON.stringify(opening))).toEqual(structuredClone(opening));
});
