import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { load, openSession } from "./index.ts";
import { loader } from "./simulate.testing.ts";

function answersOf(session) {
  const explanation = session.explain();
  return {
    plan: session.plan(),
    json: session.planJson(),
    next: session.nextPlan(),
    applied: session.apply(),
    explanation,
    stories: explanation.stories.map((heading) => session.story(heading)),
    whys: session.plan().lines.map((line, index) => index % 7 === 0 && session.why(line)),
  };
}

function deepFreeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(Object.freeze(value))) deepFreeze(part);
  return value;
}

/**
 * Opens the scenario with the memory and without, and holds all that the two sessions say against each other. What the
 * first says is frozen, so a later session that changed any of it would throw.
 */
export async function expectSameAsFresh(scenario, memory, message) {
  const options = { missingVariables: "stand-in" };
  const remembered = answersOf(openSession(scenario, await load(scenario, loader, { memory }), { ...options, memory }));
  const fresh = answersOf(openSession(scenario, await load(scenario, loader), options));
  // `expect` is many times slower, and is only needed to show a difference.
  if (!isDeepStrictEqual(remembered, fresh)) expect(remembered, message).toEqual(fresh);
  return deepFreeze(remembered);
}
