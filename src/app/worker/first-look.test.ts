import { expect, test } from "vitest";
import { RULES } from "../../core/explain/index.ts";
import { load, loadRulebook, openSession } from "../../core/internal.ts";
import { loader } from "../../core/session/simulate.testing.ts";
import { LESSONS } from "../../lessons/index.ts";
import { sessionForStep } from "./first-look.ts";

const FROM_APPLY = ["inconsistent-plan", "inconsistent-result", "provider-crash"];
const SIMULATED = LESSONS.filter(({ scenario, step }) => !scenario.reported && !FROM_APPLY.includes(step.kind));

test.each(SIMULATED)("a part of the rules tells the story of $id as all of them do", async ({ scenario, step }) => {
  const loaded = await load(scenario, loader);
  const partial = await sessionForStep(scenario, loaded, {}, step);
  const whole = openSession(scenario, loaded);
  expect(partial?.story(step)).toEqual(whole.story(step));
  const withoutStep = await sessionForStep(scenario, loaded, {}, undefined);
  expect(withoutStep.explain().findings[0]?.title).toBe(whole.explain().findings[0]?.title);
});

test("every rule that can be a cause is loaded with the others", async () => {
  const rulebook = await loadRulebook(["changes", "unknowns"]);
  expect(RULES.filter((rule) => rule.cause && !rulebook.rules.includes(rule)).map(({ kind }) => kind)).toEqual([]);
});
