import type { Plan, References } from "../plans/index.ts";
import type { History } from "./history.ts";
import type { Trace } from "./read/trace.ts";

/** What a reporter's words say about a plan. */
export interface Said {
  readonly text: string;
  /** "On every apply": this is the plan after an apply, so no edit is behind it. */
  readonly recurs?: boolean;
  /** It came with an upgrade of the provider, and with no edit. */
  readonly upgraded?: boolean;
}

/** What is known beside a plan. All of it is optional: a rule says more when it has more. */
export interface PlanEvidence {
  /** The simulation that made the plan. Beside a real plan, that of its folder against its prior state. */
  readonly history?: History;
  /** What plan JSON holds of the configuration. */
  readonly references?: References;
  readonly said?: Said;
  /** A plan that stands earlier in the same report and was applied. */
  readonly applied?: Plan;
}

/** What a rule is given. Errors are in `plan.diagnostics`, whether they were simulated or pasted. */
export interface Inquiry extends Omit<PlanEvidence, "history"> {
  readonly plan: Plan;
  readonly trace?: Trace;
}

/** The plan is said to come back after each apply, so no edit is behind it. */
export function recurs({ said }: Inquiry): boolean {
  return said?.recurs === true;
}

export function basisOf({ plan, trace }: Inquiry): "simulated" | "reported" {
  return trace && !plan.readFrom ? "simulated" : "reported";
}

/** Makes `compute` run once for each inquiry, so that rules can share their groundwork. */
export function perInquiry<Result>(compute: (inquiry: Inquiry) => Result): (inquiry: Inquiry) => Result {
  const results = new WeakMap<Inquiry, Result>();
  return (inquiry) => {
    if (!results.has(inquiry)) results.set(inquiry, compute(inquiry));
    return results.get(inquiry)!;
  };
}
