import { findCauses } from "../causes/find-causes.ts";
import type { Rulebook } from "../rulebook.ts";
import { rule as added } from "../rules/added.ts";
import { rule as alwaysChanges } from "../rules/always-changes.ts";
import { rule as deferredRead } from "../rules/deferred-read.ts";
import { rule as drift } from "../rules/drift.ts";
import { rule as edited } from "../rules/edited.ts";
import { rule as indexShift } from "../rules/index-shift.ts";
import { rule as joinedElement } from "../rules/joined-element.ts";
import { rule as listOrderDiff } from "../rules/list-order-diff.ts";
import { rule as lostOnApply } from "../rules/lost-on-apply.ts";
import { rule as removed } from "../rules/removed.ts";
import { rule as renamed } from "../rules/renamed.ts";
import { rule as requested } from "../rules/requested.ts";
import { rule as serverDefault } from "../rules/server-default.ts";
import { rule as setElementReplaced } from "../rules/set-element-replaced.ts";
import { rule as turnsUnknown } from "../rules/turns-unknown.ts";
import { rule as valueRewritten } from "../rules/value-rewritten.ts";
import { whyStory } from "../stories/why.ts";

/** For a plan that starts from a state, or does not settle. Causes compete for a change, so all their rules are here, but for that of sensitive marks. */
export const rulebook: Rulebook = {
  rules: [
    added,
    alwaysChanges,
    deferredRead,
    drift,
    edited,
    indexShift,
    joinedElement,
    listOrderDiff,
    lostOnApply,
    removed,
    renamed,
    requested,
    serverDefault,
    setElementReplaced,
    turnsUnknown,
    valueRewritten,
  ],
  tracing: { findCauses, whyStory },
};
