import type { Plan } from "../plans/index.ts";
import { findCauses } from "./causes/find-causes.ts";
import { Explainer, type Explained } from "./explain-plan.ts";
import type { PlanEvidence } from "./inquiry.ts";
import { rule as pastedErrors } from "./reported/errors/rule.ts";
import { rule as reportedPlans } from "./reported/plans/rule.ts";
import { saidIn } from "./reported/said.ts";
import type { Rule } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";
import * as registry from "./rules/registry.ts";
import { stepThrough } from "./stepper/step-through.ts";
import { whyStory } from "./stories/why.ts";
import * as telling from "./tell.ts";

/** Every rule. A bundle that does not use this list holds only the rules that it imports. */
export const RULES: readonly Rule[] = /* @__PURE__ */ Object.values(registry);

export const RULEBOOK: Rulebook = {
  rules: RULES,
  forText: [pastedErrors, reportedPlans],
  saidIn,
  findCauses,
  whyStory,
  telling,
  stepThrough,
};

/** Explains a simulated or a read plan. `rules` is `RULES`, or some of them. */
export function explainPlan(plan: Plan, evidence: PlanEvidence, rules: readonly Rule[]): Explained {
  return new Explainer(plan, evidence, { ...RULEBOOK, rules }).explained();
}
