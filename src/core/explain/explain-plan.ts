import { formatPath, groupBy, type Diagnostic } from "../base/index.ts";
import { isPending, type Plan } from "../plans/index.ts";
import type { Line } from "../render/index.ts";
import type { Cause, Checked } from "./cause.ts";
import type { TracedCause } from "./causes/find-causes.ts";
import { checkedIn } from "./checked.ts";
import { counted } from "./draw/words.ts";
import type { Finding, Suspect } from "./finding.ts";
import { basisOf, type Inquiry, type PlanEvidence } from "./inquiry.ts";
import { withoutKeys } from "./read/address.ts";
import { traceOf } from "./read/trace.ts";
import type { Rule } from "./rule.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Story } from "./step.ts";

export interface Explained {
  /** Most harmful first. */
  readonly causes: readonly Cause[];
  /** What would surprise a person, most telling first. */
  readonly findings: readonly Finding[];
  readonly checked: Checked;
}

const MOST_OF_A_KIND = 60;

/** One plan with its evidence, for several questions. */
export class Explainer {
  private readonly inquiry: Inquiry;
  /** One for each kind. */
  private readonly kinds: readonly Rule[];
  private readonly rules: readonly Rule[];
  private readonly rulebook: Rulebook;
  private traced?: readonly TracedCause[];

  constructor(plan: Plan, { history, ...evidence }: PlanEvidence, rulebook: Rulebook) {
    const { rules, forText = [] } = rulebook;
    this.rulebook = rulebook;
    this.inquiry = { plan, trace: history && traceOf(history), ...evidence };
    this.kinds = rules.toSorted((a, b) => a.rank - b.rank);
    this.rules = [...rules, ...(plan.readFrom === "text" ? forText : [])].toSorted((a, b) => a.rank - b.rank);
  }

  explained(): Explained {
    const { inquiry, kinds, rules } = this;
    const causes = this.causes().map(({ cause }) => cause);
    const surprising = groupBy(
      this.causes().filter(({ isFinding }) => isFinding),
      ({ cause }) => cause.kind,
    );
    const explained = new Set<Diagnostic>();
    const findings = rules.flatMap((rule) => {
      const ofKind = (kinds.includes(rule) && surprising.get(rule.kind)) || [];
      const own = ofKind.slice(0, MOST_OF_A_KIND).map(({ cause }) => cause);
      const told = new Set(ofKind.flatMap(({ cause }) => cause.changes));
      return [
        ...own.map(asFinding),
        ...findingsOf(rule, inquiry, explained).filter(({ address }) => !told.has(address)),
      ];
    });
    const losing = new Set(
      causes.filter(({ losesData }) => losesData.length > 0).map(({ kind, address }) => `${kind} ${address}`),
    );
    const urgency = ({ shows, kind, address }: Finding): number =>
      shows === "error" ? 2 : Number(losing.has(`${kind} ${address}`));
    return {
      causes,
      findings: findings.toSorted((a, b) => urgency(b) - urgency(a)),
      checked: checkedIn(inquiry, kinds),
    };
  }

  /** Why a line of the plan says what it says, from its cause on. */
  why(line: Line): Story | undefined {
    return this.rulebook.whyStory?.(this.inquiry, this.causes(), line);
  }

  private causes(): readonly TracedCause[] {
    return (this.traced ??= this.rulebook.findCauses?.(this.inquiry, this.rules) ?? []);
  }
}

function asFinding({
  changes: _changes,
  counts: _counts,
  losesData: _lost,
  tagNoise: _noise,
  chain: _chain,
  ...finding
}: Cause): Finding {
  return finding;
}

/** Beside a real plan, the simulation of its folder counts only for what that plan changes. */
function suspectsOf(rule: Rule, inquiry: Inquiry): readonly Suspect[] {
  const suspects = rule.detect?.(inquiry) ?? [];
  if (!inquiry.trace || !inquiry.plan.readFrom || suspects.length === 0) return suspects;
  const pending = new Set(inquiry.plan.resources.filter(isPending).map(({ address }) => withoutKeys(address)));
  return suspects.filter(
    ({ argument, errors }) =>
      pending.has(withoutKeys(argument.address)) || errors?.some((error) => inquiry.plan.diagnostics.includes(error)),
  );
}

/** One finding for each argument, however many instances have it. */
function findingsOf(rule: Rule, inquiry: Inquiry, explained: Set<Diagnostic>): Finding[] {
  const suspects = suspectsOf(rule, inquiry).filter(
    ({ errors }) => !errors?.length || errors.some((error) => !explained.has(error)),
  );
  for (const { errors = [] } of suspects) for (const error of errors) explained.add(error);
  const groups = groupBy(suspects, ({ kind, argument: { address, path } }) =>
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
      range: argument.range ?? group[0]!.errors?.[0]?.range ?? inquiry.trace?.source.resource(argument.address)?.range,
      basis: basisOf(inquiry),
      ...told,
      summary: summary.filter(Boolean).join(" "),
    };
  });
}
