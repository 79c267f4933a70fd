import { PARTIAL_RULEBOOKS, Session, STATE_FILE } from "../../core/internal.ts";
import type { LinkStep, Loaded, Options, PlanSession, PlanSort, Scenario } from "../../core/internal.ts";
import { storyFor } from "./stories.ts";

// All the rules weigh more than an embed may. Until its reader does something, it has only those for its sort of plan.

function sortOf(scenario: Scenario, planned: PlanSession, kind: string | undefined): PlanSort {
  const { diagnostics } = planned.plan();
  if (diagnostics.some(({ severity }) => severity === "error")) return "errors";
  const hasPast = Object.hasOwn(scenario.files, STATE_FILE) || scenario.plan !== undefined;
  if (kind === "expression") return "values";
  return hasPast || kind === "why" || kind === "added" || planned.nextPlan().outcome !== "no-changes"
    ? "changes"
    : "values";
}

/** A session with a part of the rules. The caller must check that it has the story that is wanted, whose kind this is. */
export async function partialSession(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  kind: string | undefined,
): Promise<Session> {
  const { rulebook } = await PARTIAL_RULEBOOKS[sortOf(scenario, new Session(scenario, loaded, options), kind)]();
  return new Session(scenario, loaded, options, rulebook);
}

/** Undefined if that part is not enough for the step. */
export async function sessionForStep(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  step: LinkStep | undefined,
): Promise<Session | undefined> {
  const session = await partialSession(scenario, loaded, options, step?.line ? "why" : step?.kind);
  return !step || storyFor(step, session, session.explain().findings) ? session : undefined;
}
