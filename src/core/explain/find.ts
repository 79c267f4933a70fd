import { append, formatPath } from "../base/index.ts";
import type { ReportedPlan } from "./change.ts";
import { counted } from "./draw/words.ts";
import type { Finding, FindingKind, Suspect } from "./finding.ts";
import { deferredRead, reportedDeferredReads } from "./rules/deferred-read.ts";
import { indexShift } from "./rules/index-shift.ts";
import { joinedElement, reportedJoinedElements } from "./rules/joined-element.ts";
import { listLostType } from "./rules/list-lost-type.ts";
import { listOrderDiff } from "./rules/list-order-diff.ts";
import { listWrapped } from "./rules/list-wrapped.ts";
import { lostOnApply, reportedLosses } from "./rules/lost-on-apply.ts";
import { setElementReplaced } from "./rules/set-element-replaced.ts";
import { setMerges } from "./rules/set-merges.ts";
import { setNotIndexable } from "./rules/set-not-indexable.ts";
import { setReorders } from "./rules/set-reorders.ts";
import { typeUnified } from "./rules/type-unified.ts";
import { unknownCount } from "./rules/unknown-count.ts";
import { reportedUnknownBlocks, unknownDynamicBlock } from "./rules/unknown-dynamic-block.ts";
import type { History } from "./history.ts";
import { withoutKeys } from "./read/address.ts";
import { changesOf } from "./read/changes.ts";
import { traceOf } from "./read/trace.ts";

/** After errors, what destroys or loses something comes before what only reads oddly, and a cause before its effect. */
const MOST_TELLING_FIRST: readonly FindingKind[] = [
  "list-lost-type",
  "list-wrapped",
  "set-not-indexable",
  "unknown-count",
  "lost-on-apply",
  "index-shift",
  "list-order-diff",
  "joined-element",
  "deferred-read",
  "unknown-dynamic-block",
  "set-merges",
  "set-reorders",
  "type-unified",
  "set-element-replaced",
];

const MOST_OF_A_KIND = 60;

const IN_TRACE = [
  listLostType,
  listWrapped,
  setNotIndexable,
  unknownCount,
  lostOnApply,
  joinedElement,
  deferredRead,
  unknownDynamicBlock,
  setMerges,
  setReorders,
  typeUnified,
];
const IN_CHANGES = [indexShift, listOrderDiff, setElementReplaced];

/** What would surprise a person in this history, most telling first. */
export function findFindings(history: History): Finding[] {
  const trace = traceOf(history);
  const byPosition = trace.terraform011 || trace.pulumi;
  const plans = [
    changesOf(history.plan.resources, { trace, byPosition }),
    changesOf(history.next?.resources ?? [], { trace, byPosition, next: true }),
  ];
  return toFindings(
    [
      ...IN_TRACE.flatMap((detect) => detect(trace)),
      ...plans.flatMap((plan) => IN_CHANGES.flatMap((detect) => detect(plan))),
    ],
    "simulated",
  );
}

/** The same for a plan that was only read from pasted text. */
export function findingsInChanges(plan: ReportedPlan): Finding[] {
  const changes = changesOf(plan.changes, { byPosition: plan.byPosition ?? false });
  const reported = [reportedJoinedElements, reportedDeferredReads, reportedUnknownBlocks].flatMap((detect) =>
    detect(plan.changes),
  );
  return toFindings(
    [...IN_CHANGES.flatMap((detect) => detect(changes)), ...reported, ...reportedLosses(plan)],
    "reported",
  );
}

/** One finding for each kind and argument, however many instances have it. */
function toFindings(suspects: readonly Suspect[], basis: Finding["basis"]): Finding[] {
  const groups = new Map<string, Suspect[]>();
  for (const suspect of suspects) {
    const { address, path } = suspect.argument;
    append(
      groups,
      [suspect.kind, withoutKeys(address), ...path.filter((step) => typeof step === "string")].join(" "),
      suspect,
    );
  }
  const byKind = new Map<FindingKind, Suspect[][]>();
  for (const group of groups.values()) append(byKind, group[0]!.kind, group);
  const findings = [...byKind.values()].flatMap((alike) =>
    alike.slice(0, MOST_OF_A_KIND).map((group, index): Finding => {
      const { kind, argument } = group[0]!;
      const told = group[0]!.tell();
      const others = new Set(group.map((suspect) => suspect.argument.address)).size - 1;
      const unlisted = index === 0 ? alike.length - MOST_OF_A_KIND : 0;
      const summary = [
        told.summary,
        others > 0 && `The same goes for ${counted(others, "more instance")}.`,
        unlisted > 0 && `Besides those that are listed, it happens in ${counted(unlisted, "more place")}.`,
      ]
        .filter(Boolean)
        .join(" ");
      return {
        kind,
        address: argument.address,
        attribute: formatPath(argument.path),
        range: argument.range,
        basis,
        ...told,
        summary,
      };
    }),
  );
  const rank = ({ kind, shows }: Finding): number =>
    MOST_TELLING_FIRST.indexOf(kind) + (shows === "error" ? 0 : MOST_TELLING_FIRST.length);
  return findings.sort((a, b) => rank(a) - rank(b));
}
