import { isRecord, isSensitive, someDeep } from "../../values/index.ts";
import type { FindingKind } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { hasElementWithComma, holdsRecord, lacksKey, type Clues } from "./clues.ts";

/** The test may pass where the rule then finds nothing, but it must pass wherever the rule finds or claims something. */
type LazyRule = readonly [load: () => Promise<{ readonly rule: Rule }>, mayApply: (clues: Clues) => unknown];

const OF_SCHEMA = /block|^(missing|unsupported)-argument$/;
const OF_TYPES = /^(argument|variable|operand|conditional)-types?$/;
const OF_OWN_RULE = /^(|cycle|prevent-destroy|condition-failed|sensitive-refused|unknown-repetition|inconsistent-.*)$/;

/** Each rule as a file to load, with the plans that call for it. */
export const ON_DEMAND: Readonly<Record<FindingKind, LazyRule>> = {
  added: [() => import("../rules/added.ts"), (clues) => clues.does("create")],
  "always-changes": [
    () => import("../rules/always-changes.ts"),
    (clues) =>
      clues.called("plantimestamp") ||
      clues.edits.some(({ config }) => !config || someDeep(config, ({ kind }) => kind === "unknown")),
  ],
  "condition-failed": [() => import("../rules/condition-failed.ts"), (clues) => clues.failed(/condition-failed/)],
  cycle: [() => import("../rules/cycle.ts"), (clues) => clues.failed(/cycle/)],
  "deferred-read": [
    () => import("../rules/deferred-read.ts"),
    (clues) => clues.does("read") || clues.saw("read-deferred"),
  ],
  "destroy-prevented": [() => import("../rules/destroy-prevented.ts"), (clues) => clues.failed(/prevent-destroy/)],
  drift: [() => import("../rules/drift.ts"), ({ plan }) => plan.drift?.length],
  "dropped-attribute": [
    () => import("../rules/dropped-attribute.ts"),
    (clues) =>
      clues.history?.events.some(
        ({ event, site }) =>
          event.kind === "argument-set" &&
          /\bvar\./.test(site.address) &&
          event.converted &&
          someDeep(event.converted, ({ kind }) => kind === "object"),
      ),
  ],
  edited: [() => import("../rules/edited.ts"), ({ isEdited }) => isEdited],
  "evaluation-error": [
    () => import("../rules/evaluation-error.ts"),
    ({ codes }) => codes.some((code) => ![OF_SCHEMA, OF_TYPES, OF_OWN_RULE].some((others) => others.test(code))),
  ],
  "hidden-typo": [
    () => import("../rules/hidden-typo.ts"),
    (clues) => clues.saw("name-missed") || clues.called("lookup", ({ args }) => lacksKey(args)),
  ],
  "inconsistent-plan": [() => import("../rules/inconsistent-plan.ts"), (clues) => clues.printed("inconsistent-plan")],
  "inconsistent-result": [
    () => import("../rules/inconsistent-result.ts"),
    (clues) => clues.printed("inconsistent-result") || clues.plan.tolerated?.length,
  ],
  "index-shift": [
    () => import("../rules/index-shift.ts"),
    ({ edits, sequences }) =>
      edits.some(({ address }) => /[[.]\d/.test(address)) ||
      sequences.some(({ before, after }) => after.kind !== "set" && before.items.length !== after.items.length),
  ],
  "joined-element": [
    () => import("../rules/joined-element.ts"),
    (clues) =>
      clues.called("join") ||
      clues.saw("argument-set", ({ written }) => hasElementWithComma(written)) ||
      (!clues.history && clues.plan.resources.some(({ after }) => someDeep(after, hasElementWithComma))),
  ],
  "list-lost-type": [() => import("../rules/list-lost-type.ts"), (clues) => clues.saw("list-lost-type")],
  "list-order-diff": [
    () => import("../rules/list-order-diff.ts"),
    ({ sequences }) => sequences.some(({ before, after }) => before.items.length === after.items.length),
  ],
  "list-wrapped": [
    () => import("../rules/list-wrapped.ts"),
    (clues) => clues.codes.length > 0 && clues.saw("bracketed"),
  ],
  "lost-on-apply": [
    () => import("../rules/lost-on-apply.ts"),
    (clues) =>
      clues.history?.next?.resources.some((change) => clues.changes.includes(change)) ||
      (["request-sent", "api-answered"] as const).some((kind) =>
        clues.saw(kind, ({ notes }) => notes.some(({ effect }) => effect === "dropped")),
      ),
  ],
  "never-equal": [
    () => import("../rules/never-equal.ts"),
    (clues) =>
      clues.saw("compared") || clues.called("contains", ({ result }) => result.kind === "bool" && !result.value),
  ],
  "other-error": [() => import("../rules/other-error.ts"), ({ codes }) => codes.length > 0],
  "provider-crash": [() => import("../rules/provider-crash.ts"), (clues) => clues.printed("provider-crashed")],
  removed: [() => import("../rules/removed.ts"), (clues) => clues.does("delete")],
  renamed: [() => import("../rules/renamed.ts"), (clues) => clues.does("delete") && clues.does("create")],
  requested: [
    () => import("../rules/requested.ts"),
    ({ plan }) =>
      plan.resources.some(
        ({ action, reason, movedFrom, importId }) =>
          action === "forget" ||
          (reason ? /check_nested|triggers|tainted|request/.test(reason) : action === "delete") ||
          (movedFrom ?? importId) !== undefined,
      ),
  ],
  "schema-mismatch": [() => import("../rules/schema-mismatch.ts"), (clues) => clues.failed(OF_SCHEMA)],
  "sensitive-spreads": [
    () => import("../rules/sensitive-spreads.ts"),
    (clues) =>
      clues.failed(/sensitive-refused/) ||
      clues.saw("argument-set", ({ written }) => isSensitive(written)) ||
      clues.differences.some(({ only }) => only === "sensitivity"),
  ],
  "server-default": [
    () => import("../rules/server-default.ts"),
    ({ plan, differences }) => plan.drift?.length || differences.some(({ before }) => !before),
  ],
  "set-element-replaced": [
    () => import("../rules/set-element-replaced.ts"),
    ({ sequences }) => sequences.some(({ after }) => after.kind === "set" && after.items.every(isRecord)),
  ],
  "set-merges": [
    () => import("../rules/set-merges.ts"),
    (clues) =>
      clues.saw("set-built", ({ set, written }) => set.items.length < written.length) ||
      clues.saw("set-hashed", ({ order, members }) => order.length < members.length),
  ],
  "set-not-indexable": [() => import("../rules/set-not-indexable.ts"), (clues) => clues.saw("set-indexed")],
  "set-reorders": [
    () => import("../rules/set-reorders.ts"),
    (clues) =>
      clues.saw("set-built", ({ written }) => written.length > 1) ||
      clues.saw("set-hashed", ({ members }) => members.length > 1) ||
      clues.saw("argument-set", ({ written }) => written.kind === "set"),
  ],
  "shallow-merge": [
    () => import("../rules/shallow-merge.ts"),
    (clues) => clues.called("merge", ({ args }) => args.filter(holdsRecord).length > 1),
  ],
  "turns-unknown": [() => import("../rules/turns-unknown.ts"), ({ plan, isEdited }) => plan.readFrom && isEdited],
  "type-mismatch": [
    () => import("../rules/type-mismatch.ts"),
    (clues) => clues.failed(OF_TYPES) || clues.failed(/function-refused|repetition-type/),
  ],
  "type-unified": [
    () => import("../rules/type-unified.ts"),
    (clues) => clues.saw("primitive-converted", ({ unified }) => unified),
  ],
  "unknown-count": [
    () => import("../rules/unknown-count.ts"),
    (clues) => clues.codes.length > 0 && clues.saw("instances-expanded", ({ unknown }) => unknown),
  ],
  "unknown-dynamic-block": [
    () => import("../rules/unknown-dynamic-block.ts"),
    (clues) => clues.saw("dynamic-expanded", ({ unknown }) => unknown),
  ],
  "value-rewritten": [
    () => import("../rules/value-rewritten.ts"),
    ({ plan, isEdited }) => isEdited || plan.resources.some(({ respaced }) => respaced?.length),
  ],
};
