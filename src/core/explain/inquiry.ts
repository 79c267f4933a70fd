import type { Plan, References } from "../plans/index.ts";
import type { History } from "./history.ts";
import type { Trace } from "./read/trace.ts";

/** What a reporter's words say about the output beside them. */
export interface Said {
  /** The title, or else the first line. */
  readonly headline: string;
  readonly prose: string;
  /** The prose of every post in the thread. */
  readonly thread: string;
  /** All that is no plan, with the configuration that the report shows. */
  readonly code: string;
  /** Something is said to be wrong. A plan that is only shown, or handed in for review, is taken as meant. */
  readonly complains: boolean;
  /** No edit is behind the plan: it comes "on every apply", or nothing was changed. */
  readonly recurs: boolean;
  /** It came with a new release of the provider, after an import, or after a change outside Terraform. */
  readonly upgraded: boolean;
  readonly imported: boolean;
  readonly outside: boolean;
  /** An apply is said not to do what it was asked to. */
  readonly ineffective: boolean;
  /** The sentences that tell of an edit. */
  readonly edits: string;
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

export function basisOf({ plan, trace }: Inquiry): "simulated" | "reported" {
  return trace && !plan.readFrom ? "simulated" : "reported";
}

/** The plan is printed lines in a report, with its reporter's words around them. */
export function isInReport({ plan, said }: Inquiry): boolean {
  return plan.readFrom === "text" && !!said;
}

/** The same, with no simulation beside it. The report's code and words tell more: see reported/plans. */
export function isQuoted(inquiry: Inquiry): boolean {
  return isInReport(inquiry) && !inquiry.trace;
}

/** Makes `compute` run once for each inquiry, so that rules can share their groundwork. */
export function perInquiry<Result>(compute: (inquiry: Inquiry) => Result): (inquiry: Inquiry) => Result {
  const results = new WeakMap<Inquiry, Result>();
  return (inquiry) => {
    if (!results.has(inquiry)) results.set(inquiry, compute(inquiry));
    return results.get(inquiry)!;
  };
}
