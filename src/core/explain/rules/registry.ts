// One line for each kind. An embed does not import this file: it loads `KIND.ts` for the kinds that it shows.
import type { Rule } from "../rule.ts";
import { joinedElement, reportedJoinedElements } from "./joined-element.ts";
import { listLostType } from "./list-lost-type.ts";
import { listWrapped } from "./list-wrapped.ts";
import { setMerges } from "./set-merges.ts";
import { setNotIndexable } from "./set-not-indexable.ts";
import { setReorders } from "./set-reorders.ts";
import { typeUnified } from "./type-unified.ts";
import { unknownCount } from "./unknown-count.ts";

export { rule as "added" } from "./added.ts";
export { rule as "always-changes" } from "./always-changes.ts";
export { rule as "deferred-read" } from "./deferred-read.ts";
export { rule as "drift" } from "./drift.ts";
export { rule as "edited" } from "./edited.ts";
export { rule as "inconsistent-plan" } from "./inconsistent-plan.ts";
export { rule as "inconsistent-result" } from "./inconsistent-result.ts";
export { rule as "index-shift" } from "./index-shift.ts";
export { rule as "list-order-diff" } from "./list-order-diff.ts";
export { rule as "lost-on-apply" } from "./lost-on-apply.ts";
export { rule as "removed" } from "./removed.ts";
export { rule as "renamed" } from "./renamed.ts";
export { rule as "requested" } from "./requested.ts";
export { rule as "server-default" } from "./server-default.ts";
export { rule as "set-element-replaced" } from "./set-element-replaced.ts";
export { rule as "unknown-dynamic-block" } from "./unknown-dynamic-block.ts";
export { rule as "value-rewritten" } from "./value-rewritten.ts";

const lostType: Rule = { kind: "list-lost-type", rank: 10, detect: ({ trace }) => (trace ? listLostType(trace) : []) };
const wrapped: Rule = { kind: "list-wrapped", rank: 20, detect: ({ trace }) => (trace ? listWrapped(trace) : []) };
const indexed: Rule = {
  kind: "set-not-indexable",
  rank: 30,
  detect: ({ trace }) => (trace ? setNotIndexable(trace) : []),
};
const count: Rule = { kind: "unknown-count", rank: 40, detect: ({ trace }) => (trace ? unknownCount(trace) : []) };
const joined: Rule = {
  kind: "joined-element",
  rank: 80,
  detect: ({ trace, plan }) => (trace ? joinedElement(trace) : reportedJoinedElements(plan.resources)),
};
const merges: Rule = { kind: "set-merges", rank: 110, detect: ({ trace }) => (trace ? setMerges(trace) : []) };
const reorders: Rule = { kind: "set-reorders", rank: 120, detect: ({ trace }) => (trace ? setReorders(trace) : []) };
const unified: Rule = { kind: "type-unified", rank: 130, detect: ({ trace }) => (trace ? typeUnified(trace) : []) };
export {
  lostType as "list-lost-type",
  wrapped as "list-wrapped",
  indexed as "set-not-indexable",
  count as "unknown-count",
  joined as "joined-element",
  merges as "set-merges",
  reorders as "set-reorders",
  unified as "type-unified",
};
