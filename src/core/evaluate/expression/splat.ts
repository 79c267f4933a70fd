import type { Splat, Step } from "../../syntax/index.ts";
import {
  assumedMarks,
  DYNAMIC,
  elementTypeOf,
  isNeverNull,
  isSequence,
  listType,
  listValue,
  partAt,
  partTypes,
  sameType,
  tupleType,
  tupleValue,
  unknownValue,
  withMarks,
  withOrigin,
  type Type,
  type Value,
} from "../../values/index.ts";
import { Evaluator } from "./evaluator.ts";
import { constantScope } from "./scope.ts";

/** A list or set gives a list, and a tuple a tuple. Anything else counts as a tuple of one, or of none if it is null. */
export function evaluateSplat(splat: Splat, evaluator: Evaluator): Value {
  const { value: source, diagnostics } = evaluator.attempt(splat.source);
  evaluator.report(diagnostics);
  if (diagnostics.length > 0) return unknownValue();
  const result =
    sharedSplat(source, splat, evaluator) ??
    evaluator.made(withMarks(splatOf(source, splat, evaluator), source.marks), splat.range, [source]);
  const { work } = evaluator;
  if (source.kind === "set") {
    work.trace?.({ kind: "set-ordered", range: splat.range, by: "splat", set: source, result }, work.site);
  }
  return result;
}

/** Keyed by the instances, so that nothing here outlives the plan that made them. */
const sharedResults = new WeakMap<Value, Map<Splat, Value | undefined>>();

/**
 * `element(aws_x.a[*].id, count.index)` is evaluated for each instance, which would take the square of their number. A
 * splat that only picks attributes gives them all the same elements, so those belong to no one instance.
 */
function sharedSplat(source: Value, splat: Splat, evaluator: Evaluator): Value | undefined {
  const { each, range } = splat;
  if (source.kind !== "tuple" || source.marks || each.kind !== "relative" || each.source.kind !== "item")
    return undefined;
  const results = sharedResults.get(source) ?? new Map<Splat, Value | undefined>();
  if (!results.has(splat)) {
    evaluator.work.budget.spend(4 * source.items.length);
    const parts = source.items.map((item) => each.steps.reduce<Value | undefined>(attributeIn, item));
    const nobody = new Evaluator(evaluator.run, constantScope(evaluator.scope.host));
    const result = parts.every((part) => part !== undefined)
      ? nobody.made(tupleValue(parts), range, [source])
      : undefined;
    sharedResults.set(source, results.set(splat, result));
  }
  const shared = results.get(splat);
  return shared && withOrigin(shared, evaluator.origin(range));
}

function attributeIn(value: Value | undefined, step: Step): Value | undefined {
  const part = value && step.kind === "attribute" ? partAt(value, step.name) : undefined;
  return part && withMarks(part, value?.marks);
}

function splatOf(source: Value, splat: Splat, evaluator: Evaluator): Value {
  const { type } = source;
  const single = type.kind !== "list" && type.kind !== "set" && type.kind !== "tuple";
  if (type.kind === "dynamic" && (source.kind !== "null" || !evaluator.release.does("splatOfNullIsEmpty")))
    return unknownValue();
  if (source.kind === "null") {
    const detail = `This ${type.kind} is null, so it has no elements to go through.`;
    return single
      ? tupleValue([])
      : evaluator.fail("Splat of null value", detail, splat.source.range, source.marks, {
          code: "null-value",
          by: "splat",
          origin: source.origin?.range,
        });
  }
  if (source.kind === "unknown" && !single) {
    const { minLength, maxLength } = source.refinement ?? {};
    return evaluator.unknown(resultTypeOf(type, splat, evaluator), { notNull: true, minLength, maxLength });
  }

  const errorsBefore = evaluator.run.errors.length;
  const assumed = assumedMarks(source.marks);
  const items = (isSequence(source) ? source.items : [source]).map((item, round) =>
    evaluator.inRound(round, evaluator.scope, withMarks(item, assumed)).value(splat.each),
  );
  // An unknown single value may turn out null, and so give no elements.
  if (!isNeverNull(source) && evaluator.release.does("splatOfUnknownIsUnknown")) return unknownValue();
  if (evaluator.run.errors.length > errorsBefore) {
    return unknownValue(type.kind === "list" || type.kind === "set" ? listType(DYNAMIC) : tupleValue(items).type);
  }
  if (type.kind !== "list" && type.kind !== "set") return tupleValue(items);
  const element = items.length > 0 ? elementTypeOf(items) : eachTypeOf(type.element, splat, evaluator);
  if (items.every((item) => item.type.kind === "dynamic" || sameType(item.type, element)))
    return listValue(items, element);
  const detail = "The inner splat gives results of different types, which one list cannot hold. Use for instead.";
  return evaluator.fail("Invalid nested splat expressions", detail, splat.each.range, source.marks);
}

function resultTypeOf(source: Type, splat: Splat, evaluator: Evaluator): Type {
  const types = partTypes(source).map((type) => eachTypeOf(type, splat, evaluator));
  return source.kind === "tuple" ? tupleType(types) : listType(types[0]!);
}

function eachTypeOf(element: Type, { each }: Splat, evaluator: Evaluator): Type {
  return evaluator.aside(evaluator.scope, unknownValue(element)).value(each).type;
}
