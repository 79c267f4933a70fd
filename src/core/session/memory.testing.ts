import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { load, openSession } from "./index.ts";
import { Memory } from "./memory.ts";
import { loader } from "./simulate.testing.ts";

function answersOf(session) {
  const explanation = session.explain();
  const history = session.history();
  return {
    plan: session.plan(),
    json: session.planJson(),
    next: session.nextPlan(),
    applied: session.apply(),
    explanation,
    stories: explanation.stories.map((heading) => session.story(heading)),
    whys: session.plan().lines.map((line, index) => index % 7 === 0 && session.why(line)),
    events: history?.events,
  };
}

/** A memory that is never asked why plans without a trace, so each has such a twin. */
const twins = new WeakMap();

/** Opens the scenario with the memory and without, and holds all that the two sessions say against each other. */
export async function expectSameAsFresh(scenario, memory, message) {
  const loaded = await load(scenario, loader);
  const options = { missingVariables: "stand-in" };
  const remembered = answersOf(openSession(scenario, loaded, { ...options, memory }));
  const fresh = answersOf(openSession(scenario, loaded, options));
  // `expect` is many times slower, and is only needed to show a difference.
  if (!isDeepStrictEqual(remembered, fresh)) expect(remembered, message).toEqual(fresh);

  if (!twins.has(memory)) twins.set(memory, new Memory());
  const plain = openSession(scenario, loaded, { ...options, memory: twins.get(memory) }).plan();
  if (!isDeepStrictEqual(plain, fresh.plan)) expect(plain, `${message}, without a trace`).toEqual(fresh.plan);
  return remembered;
}
