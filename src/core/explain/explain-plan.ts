import { formatPath, groupBy } from "../base/index.ts";
import type { Plan } from "../plans/index.ts";
import type { Cause, Checked } from "./cause.ts";
import { checkedIn } from "./checked.ts";
import { counted } from "./draw/words.ts";
import type { Finding } from "./finding.ts";
import type { Inquiry, PlanEvidence } from "./inquiry.ts";
import { withoutKeys } from "./read/address.ts";
import { traceOf } from "./read/trace.ts";
import type { Rule } from "./rule.ts";

export interface Explained {
  /** Most harmful first. */
  readonly causes: readonly Cause[];
  /** What would surprise a person, most telling first. */
  readonly findings: readonly Finding[];
  readonly checked: Checked;
}

const MOST_OF_A_KIND = 60;

/** Explains a simulated or a read plan. `rules` is `RULES`, or those of them that the caller has loaded. */
export function explainPlan(plan: Plan, { history, ...evidence }: PlanEvidence, rules: readonly Rule[]): Explained {
  const inquiry: Inquiry = { plan, trace: history && traceOf(history), ...evidence };
  const findings = rules
    .toSorted((a, b) => a.rank - b.rank)
    .flatMap((rule) => findingsOf(rule, inquiry))
    .toSorted((a, b) => Number(b.shows === "error") - Number(a.shows === "error"));
  return { causes: [], findings, checked: checkedIn(inquiry, rules) };
}

/** One finding for each argument, however many instances have it. */
function findingsOf(rule: Rule, inquiry: Inquiry): Finding[] {
  const groups = groupBy(rule.detect(inquiry), ({ kind, argument: { address, path } }) =>
    [kind, withoutKeys(address), ...path.filter((step) => typeof step === "string")].join(" "),
  );
  return [...groups.values()].slice(0, MOST_OF_A_KIND).map((group, index): Finding => {
    const { kind = rule.kind, argument } = group[0]!;
    const told = group[0]!.tell();
    const others = new Set(group.map((suspect) => suspect.argument.address)).size - 1;
    const unlisted = index === 0 ? groups.size - MOST_OF_A_KIND : 0;
    const summary = [
      told.summary,
      others > 0 && `The same goes for ${counted(others, "more instance")}.`,
      unlisted > 0 && `Besides those that are listed, it happens in ${counted(unlisted, "more place")}.`,
    ];
    return {
      kind,
      address: argument.address,
      attribute: formatPath(argument.path),
      range: argument.range,
      basis: inquiry.trace && !inquiry.plan.readFrom ? "simulated" : "reported",
      ...told,
      summary: summary.filter(Boolean).join(" "),
    };
  });
}
