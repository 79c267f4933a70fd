import type { Range } from "../../base/index.ts";
import type { Call } from "../../syntax/index.ts";
import { sameType, type Value } from "../../values/index.ts";
import type { ExpressionWork } from "./scope.ts";
import type { Operand } from "./special-forms.ts";

export interface Argument {
  readonly range: Range;
  readonly operand: Operand;
  readonly given: Value;
  /** Converted to the parameter's type. */
  readonly value: Value;
}

function names(text: string): ReadonlySet<string> {
  return new Set(text.split(" "));
}

/** The order in which these meet a set's elements shows in their result. */
const ORDERING = names(
  "tolist join flatten distinct compact formatlist reverse chunklist zipmap matchkeys jsonencode yamlencode",
);
const UNIFYING = names("coalesce concat setunion setintersection setsubtract list");
const INDEXING = names("element slice index lookup");

export function reportCall(
  { range }: Call,
  name: string,
  args: readonly Argument[],
  result: Value,
  work: ExpressionWork,
): void {
  work.trace?.({ kind: "called", range, name, args: args.map(({ value }) => value), result }, work.site);
  if (ORDERING.has(name)) {
    for (const { given: set } of args.filter(({ given }) => given.kind === "set")) {
      work.trace?.({ kind: "set-ordered", range, by: name, set, result }, work.site);
    }
  }
  // Tuples are concatenated as they are; only lists are given one type.
  if (!UNIFYING.has(name) || (name === "concat" && result.kind === "tuple")) return;
  const types = args.map(({ value }) => value.type).filter((type) => type.kind !== "dynamic");
  if (types.every((type) => sameType(type, types[0]!))) return;
  const operands = args.map((each) => ({ range: each.range, value: each.value }));
  work.trace?.({ kind: "unified", range, by: name, operands, result }, work.site);
}

export function reportRefusal(
  { range }: Call,
  name: string,
  [set, key]: readonly Argument[],
  work: ExpressionWork,
): void {
  if (!INDEXING.has(name) || set?.given.type.kind !== "set" || !key) return;
  work.trace?.({ kind: "set-indexed", range, collectionRange: set.range, set: set.given, key: key.given }, work.site);
}
