import { goQuote } from "../../base/index.ts";
import type { Expression, For } from "../../syntax/index.ts";
import {
  assumedMarks,
  BOOL,
  countValue,
  isPrimitiveType,
  isSensitive,
  joinMarks,
  keyedPartsOf,
  objectValue,
  STRING,
  stringValue,
  tupleValue,
  unknownValue,
  withMarks,
  type Marks,
  type Type,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";
import { withName, type Scope } from "./scope.ts";

const BAD_CONDITION = "Invalid 'for' condition";

/** What the rounds have found so far. */
interface Loop {
  marks: Marks;
  /** Conditions and keys that are unknown or wrong. With any, nothing is known of the result. */
  readonly undecided: Value[];
  readonly items: Value[];
  readonly groups: Map<string, Value[]>;
}

export function evaluateFor(expression: For, evaluator: Evaluator): Value {
  const { range } = expression;
  const collection = evaluator.value(expression.collection);
  if (collection.kind === "null" || isPrimitiveType(collection.type)) {
    const [title, what] = collection.kind === "null" ? ["null", "null"] : ["non-iterable", `a ${collection.type.kind}`];
    const detail = `"for" needs a list, set, tuple, map or object, and this is ${what}.`;
    return evaluator.fail(`Iteration over ${title} value`, detail, expression.collection.range, collection.marks, {
      code: collection.kind === "null" ? "null-value" : "operand-type",
      by: "for",
      wanted: "collection",
      ...givenAs(collection),
    });
  }
  if (collection.type.kind === "dynamic") return evaluator.made(unknownValue(), range, [collection]);
  const trial = tryCondition(expression, evaluator);
  if (!trial) return unknownValue();
  if (collection.kind === "unknown") {
    return evaluator.made(withMarks(unknownValue(), joinMarks(collection.marks, trial.marks)), range, [collection]);
  }

  const loop: Loop = { marks: collection.marks, undecided: [], items: [], groups: new Map() };
  const assumed = assumedMarks(collection.marks);
  let round = 0;
  for (const [step, part] of keyedPartsOf(collection)) {
    const key = (): Value => (collection.kind === "set" ? part : keyValue(step, expression, evaluator));
    const scope = bind(expression, () => withMarks(key(), assumed), withMarks(part, assumed), evaluator.scope);
    runRound(expression, loop, evaluator.inRound(round++, scope));
  }
  const result = evaluator.made(withMarks(resultOf(expression, loop), loop.marks), range, loop.undecided);
  const { work } = evaluator;
  if (collection.kind === "set" && result.kind === "tuple") {
    work.trace?.({ kind: "set-ordered", range, by: "for", set: collection, result }, work.site);
  }
  return result;
}

function keyValue(step: string | number, { collection }: For, evaluator: Evaluator): Value {
  const origin = evaluator.origin(collection.range, [...(evaluator.rounds ?? []), "key", step]);
  return typeof step === "number" ? countValue(step, origin) : stringValue(step, origin);
}

function bind({ keyName, valueName }: For, key: () => Value, value: Value, scope: Scope): Scope {
  return withName(keyName === undefined ? scope : withName(scope, keyName, key()), valueName, value);
}

/** The condition is first tried on an unknown element, so its mistakes show even if there are no elements. */
function tryCondition(expression: For, evaluator: Evaluator): { readonly marks?: Marks } | undefined {
  const { condition } = expression;
  if (!condition) return {};
  const trial = evaluator.aside(bind(expression, unknownValue, unknownValue(), evaluator.scope));
  const { value, diagnostics } = trial.attempt(condition);
  evaluator.report(diagnostics);
  const usable = asDecider(value, BOOL, value.kind === "null" ? "Condition is null" : BAD_CONDITION, condition, trial);
  return usable && diagnostics.length === 0 ? value : undefined;
}

/** A condition as a bool or a key as a string; undefined, with an error, if it cannot be one. */
function asDecider(
  value: Value,
  type: Type,
  title: string,
  source: Expression,
  evaluator: Evaluator,
): Value | undefined {
  const converted = evaluator.convert(value, type);
  if (converted.ok && value.kind !== "null") return converted.value;
  const detail = `This must be a ${type.kind}, and it is ${value.kind === "null" ? "null" : `a ${value.type.kind}`}.`;
  evaluator.fail(title, detail, source.range, value.marks, {
    code: value.kind === "null" ? "null-value" : "operand-type",
    by: type === BOOL ? "condition" : "key",
    wanted: type.kind,
    ...givenAs(value),
  });
  return undefined;
}

/** Only the first wrong condition or key of a loop is reported. */
function decide(source: Expression, type: Type, title: string, loop: Loop, evaluator: Evaluator): Value {
  const given = evaluator.value(source);
  loop.marks = joinMarks(loop.marks, given.marks);
  const reported = evaluator.run.errors.length;
  const value = given.kind === "unknown" ? given : (asDecider(given, type, title, source, evaluator) ?? unknownValue());
  if (loop.undecided.length > 0) evaluator.run.errors.length = reported;
  if (value.kind === "unknown") loop.undecided.push(value);
  return value;
}

function runRound({ condition, key, value, group }: For, loop: Loop, evaluator: Evaluator): void {
  const included = condition && decide(condition, BOOL, BAD_CONDITION, loop, evaluator);
  if (included && (included.kind !== "bool" || !included.value)) return;
  if (!key) {
    loop.items.push(evaluator.value(value));
    return;
  }
  const name = decide(key, STRING, "Invalid object key", loop, evaluator);
  if (name.kind !== "string") return;
  const [element, earlier] = [evaluator.value(value), loop.groups.get(name.value)];
  if (!earlier) loop.groups.set(name.value, [element]);
  else if (group) earlier.push(element);
  else {
    const shown = isSensitive(name) || loop.marks?.includes("sensitive") ? undefined : name.value;
    const which = shown === undefined ? "the same key" : `the key ${goQuote(shown)}`;
    const detail = `Two elements gave ${which}. To collect all the values of a key, write ... after the value.`;
    evaluator.fail("Duplicate object key", detail, key.range, loop.marks, {
      code: "duplicate-key",
      key: shown,
      origin: name.origin?.range,
    });
  }
}

function resultOf({ key, group }: For, { undecided, items, groups }: Loop): Value {
  if (undecided.length > 0) return unknownValue();
  if (!key) return tupleValue(items);
  return objectValue([...groups].map(([name, values]) => [name, group ? tupleValue(values) : values[0]!]));
}
