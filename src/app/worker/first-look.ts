import { joinLines, loadRulebook, Session, STATE_FILE } from "../../core/internal.ts";
import type { LinkStep, Loaded, Options, PlanSession, RulebookPart, Scenario } from "../../core/internal.ts";
import { storyFor } from "./stories.ts";

// All the rules weigh more than an embed may. Until its reader does something, it has only those for its sort of plan.

function partsFor(scenario: Scenario, planned: PlanSession, kind: string | undefined): RulebookPart[] {
  const { diagnostics, lines } = planned.plan();
  const isUnknown = kind?.startsWith("unknown-") ?? diagnostics.some(({ code }) => code === "unknown-repetition");
  if (isUnknown || kind === "sensitive-spreads") return ["unknowns"];
  const fails = diagnostics.some(({ severity }) => severity === "error");
  if (kind === "expression") return [fails ? "errors" : "values", "expressions"];
  const mayHide = !kind && Object.values(scenario.files).some((text) => /\b(dynamic +"|sensitive\b)/.test(text));
  if (fails) return mayHide ? ["errors", "unknowns"] : ["errors"];
  const hasPast = Object.hasOwn(scenario.files, STATE_FILE) || scenario.plan !== undefined;
  if (hasPast || kind === "why" || kind === "added" || planned.nextPlan().outcome !== "no-changes")
    return joinLines(lines).includes("sensitive") ? ["changes", "unknowns"] : ["changes"];
  return kind ? ["values"] : ["values", mayHide ? "unknowns" : "expressions"];
}

/** A session with a part of the rules. The caller must check that it has the story that is wanted, whose kind this is. */
export async function partialSession(
  scenario: Scenario,
  loaded: Loaded,
  options: Options,
  kind: string | undefined,
): Promise<Session> {
  const rulebook = await loadRulebook(partsFor(scenario, new Session(scenario, loaded, options), kind));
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
