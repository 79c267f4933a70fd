import type { ObjectConstructor, ObjectItem, TupleConstructor } from "../../syntax/index.ts";
import {
  joinMarks,
  objectValue,
  STRING,
  tupleValue,
  unknownValue,
  withMarks,
  type Marks,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";

export function evaluateTuple({ items, range }: TupleConstructor, evaluator: Evaluator): Value {
  evaluator.work.budget.spend(12 * items.length);
  const values = items.map((item) => evaluator.value(item));
  const result = evaluator.made(tupleValue(values), range);
  const { work } = evaluator;
  if (work.trace && values.some(({ type }) => type.kind === "list" || type.kind === "set" || type.kind === "tuple")) {
    const elements = values.map((value, index) => ({ range: items[index]!.range, value }));
    work.trace({ kind: "bracketed", range, elements, result, flattened: false }, work.site);
  }
  return result;
}

/** Of two equal keys the later wins, silently. One unknown key makes the whole object unknown. */
export function evaluateObject({ items, range }: ObjectConstructor, evaluator: Evaluator): Value {
  // An object and its type are a Map each, which takes far more memory than a tuple.
  evaluator.work.budget.spend(100 + 10 * items.length);
  const entries = new Map<string, Value>();
  const unknownKeys: Value[] = [];
  let marks: Marks;
  for (const item of items) {
    const key = keyOf(item, evaluator);
    const value = evaluator.value(item.value);
    marks = joinMarks(marks, key.marks);
    if (key.kind === "string") entries.set(key.value, value);
    else unknownKeys.push(key);
  }
  return evaluator.made(
    unknownKeys.length > 0 ? unknownValue() : withMarks(objectValue(entries), marks),
    range,
    unknownKeys,
  );
}

function keyOf({ key, value }: ObjectItem, evaluator: Evaluator): Value {
  const given = evaluator.value(key);
  if (given.kind === "null")
    return evaluator.fail("Null value as key", "A key cannot be null.", value.range, given.marks, {
      code: "null-value",
      by: "key",
      ...givenAs(given),
    });
  const converted = evaluator.convert(given, STRING);
  if (converted.ok) return converted.value;
  return evaluator.fail("Incorrect key type", `This cannot be a key: ${converted.message}.`, key.range, given.marks, {
    code: "operand-type",
    by: "key",
    wanted: "string",
    ...givenAs(given),
  });
}
