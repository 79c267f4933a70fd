import { joinLines, loadRulebook, PlanSession, Session, STATE_FILE } from "../../core/internal.ts";
import type { LinkStep, Loaded, Options, RulebookPart, Scenario } from "../../core/internal.ts";
import { storyFor } from "./stories.ts";

// All the rules weigh more than an embed may. Until its reader does something, it has only those for its sort of plan.

/** `kind` is that of the story to open on, if one is named. Undefined where it takes all the rules. */
function partsFor(scenario: Scenario, planned: PlanSession, kind: string | undefined): RulebookPart[] | undefined {
  const { diagnostics, lines, outcome } = planned.plan();
  const fails = diagnostics.some(({ severity }) => severity === "error");
  const failsLater = outcome !== "errors" && planned.nextPlan().outcome === "errors";
  if (scenario.reported !== undefined || (scenario.plan === undefined ? failsLater : fails)) return undefined;
  if (kind === "expression") return fails ? ["errors", "expressions"] : ["expressions"];
  const isHidden = diagnostics.some(({ code }) => code === "unknown-repetition" || code === "sensitive-refused");
  if (kind ? kind.startsWith("unknown-") || (isHidden && kind === "sensitive-spreads") : isHidden) return ["unknowns"];

  const mayHide = kind
    ? kind === "sensitive-spreads"
    : Object.values(scenario.files).some((text) => /\b(dynamic +"|sensitive\b)/.test(text));
  if (fails) return mayHide ? ["errors", "unknowns"] : ["errors"];
  const hasPast = Object.hasOwn(scenario.files, STATE_FILE) || scenario.plan !== undefined;
  if (hasPast || kind === "why" || kind === "added" || planned.nextPlan().outcome !== "no-changes")
    return mayHide || joinLines(lines).includes("sensitive") ? ["changes", "unknowns"] : ["changes"];
  return mayHide ? ["values", "unknowns"] : ["values"];
}

/** A session with a part of the rules. The caller must check that it has the story that is wanted. */
export async function partialSession(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  kind: string | undefined,
): Promise<Session | undefined> {
  const parts = partsFor(scenario, new PlanSession(scenario, loaded, options), kind);
  return parts && new Session(scenario, loaded, options, await loadRulebook(parts));
}

/** Undefined if no part is enough for the step. */
export async function sessionForStep(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  step: LinkStep | undefined,
): Promise<Session | undefined> {
  const session = await partialSession(scenario, loaded, options, step?.line ? "why" : step?.kind);
  return session && (!step || storyFor(step, session, session.explain().findings)) ? session : undefined;
}
