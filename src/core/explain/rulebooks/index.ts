import type { Plan } from "../../plans/index.ts";
import type { FindingKind } from "../finding.ts";
import type { History } from "../history.ts";
import type { Rule } from "../rule.ts";
import type { Rulebook } from "../rulebook.ts";
import { Clues } from "./clues.ts";
import { ON_DEMAND } from "./on-demand.ts";

/** Loads the rules that a plan calls for, which give the same findings as all of them do. */
export async function loadRules(plan: Plan, history: History | undefined, wanted?: string): Promise<Rulebook> {
  const clues = new Clues(plan, history);
  // That a first plan creates everything is no finding, and telling it takes all the tracing of causes.
  const hasPast = !!plan.readFrom || !!plan.drift?.length || plan.resources.some(({ action }) => action !== "create");
  const isTraced = hasPast || wanted === "why" || wanted === "added";
  const loading = Object.entries(ON_DEMAND).map(async ([kind, [load, mayApply]]): Promise<Rule> => {
    // A rule that would find nothing still counts among those that were checked.
    if (!mayApply(clues) || (kind === "added" && !isTraced)) return { kind: kind as FindingKind, rank: 0 };
    return (await load()).rule;
  });
  const isText = plan.readFrom === "text";
  const loadingForText = [
    ...(isText && plan.diagnostics.length > 0 ? [import("../reported/errors/rule.ts")] : []),
    ...(isText && plan.resources.length > 0 ? [import("../reported/plans/rule.ts")] : []),
  ];
  const [rules, forText, causes, why] = await Promise.all([
    Promise.all(loading),
    Promise.all(loadingForText.map(async (module) => (await module).rule)),
    isTraced ? import("../causes/find-causes.ts") : undefined,
    wanted === "why" ? import("../stories/why.ts") : undefined,
  ]);
  return { rules, forText, findCauses: causes?.findCauses, whyStory: why?.whyStory };
}

export async function loadTelling(): Promise<Pick<Rulebook, "telling">> {
  return { telling: await import("../tell.ts") };
}

export async function loadStepper(): Promise<Pick<Rulebook, "stepThrough">> {
  return { stepThrough: (await import("../stepper/step-through.ts")).stepThrough };
}
