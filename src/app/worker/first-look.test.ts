import { expect, test } from "vitest";
import { RULES } from "../../core/explain/index.ts";
import { load, loadRulebook, openSession } from "../../core/internal.ts";
import { loader } from "../../core/session/simulate.testing.ts";
import { LESSONS } from "../../lessons/index.ts";
import { sessionForStep } from "./first-look.ts";

// The errors of apply are read with the code for reports, which is far past an embed's budget anyway.
const WITHIN_BUDGET = LESSONS.filter(({ step }) => !step.kind.startsWith("inconsistent-"));

test.each(WITHIN_BUDGET)("a part of the rules tells the story of $id as all of them do", async ({ scenario, step }) => {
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
