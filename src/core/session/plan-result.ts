import { checkLimit, error, isFailure, LimitExceeded, type Assumption, type Diagnostic } from "../base/index.ts";
import type { Plan } from "../plans/index.ts";
import type { Line } from "../render/index.ts";
import type { Planning } from "./engine.ts";
import { once } from "./once.ts";
import type { RealPlan } from "./real-plan.ts";
import type { PlanResult, Releases } from "./result.ts";

export function planResult(planning: Planning, releases: Releases, assumptions: readonly Assumption[]): PlanResult {
  const { plan } = planning;
  const lines = planning.lines();
  checkLimit(
    "printedSize",
    lines.reduce((size, { spans }) => spans.reduce((sum, { text }) => sum + text.length, size), 0),
  );
  return {
    outcome: outcomeOf(plan),
    failedIn: plan.failedIn,
    releases,
    lines,
    diagnostics: plan.diagnostics,
    assumptions,
  };
}

/** Printing takes as long as explaining, and a reply needs none of it, so the lines are made when they are first read. */
export function realResult({ plan, refusal, assumptions, lines }: RealPlan, releases: Releases): PlanResult {
  if (refusal) return refusedResult(refusal, releases);
  const printed = once(() =>
    orRefused(lines, (problem) => refusedResult({ ...problem, title: "Too large to print" }, releases).lines),
  );
  return {
    outcome: outcomeOf(plan),
    releases,
    get lines(): readonly Line[] {
      return printed();
    },
    diagnostics: [],
    assumptions,
  };
}

function outcomeOf(plan: Plan): PlanResult["outcome"] {
  const errors = plan.diagnostics.filter(isFailure);
  if (errors.length > 0) return errors.every(({ unsupported }) => unsupported) ? "refused" : "errors";
  const changes =
    plan.resources.some(
      ({ action, movedFrom, importId }) => action !== "no-op" || movedFrom || importId !== undefined,
    ) || plan.outputs.some(({ action }) => action !== "no-op");
  return changes ? "changes" : "no-changes";
}

/** Why whyplan gives no answer. Anything thrown but a limit is a bug, and is thrown on. */
function refusalFor(problem: unknown): Diagnostic {
  // Nesting can also build up through references, where no one place counts it.
  const overflow = problem instanceof Error && /call stack|too much recursion/i.test(problem.message);
  const limit = overflow ? new LimitExceeded("nesting") : problem;
  if (!(limit instanceof LimitExceeded)) throw problem;
  return { ...error("Too large to simulate", limit.message), unsupported: true };
}

export function orRefused<Result>(compute: () => Result, refuse: (refusal: Diagnostic) => Result): Result {
  try {
    return compute();
  } catch (problem) {
    return refuse(refusalFor(problem));
  }
}

export function refusedResult(refusal: Diagnostic, releases: Releases): PlanResult {
  const lines = [{ spans: [{ text: `${refusal.title}. `, style: "error" as const }, { text: refusal.detail }] }];
  return { outcome: "refused", releases, lines, diagnostics: [refusal], assumptions: [] };
}
