import type { TypeDefaults } from "../../config/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  convert,
  isRecord,
  isSequence,
  objectValue,
  refine,
  tupleValue,
  type RecordValue,
  type Value,
} from "../../values/index.ts";
import type { ExpressionWork } from "./scope.ts";

type Evaluate = (expression: Expression) => Value;

/**
 * Fills in the defaults of `optional()` for attributes that are missing or null, from the outside in. Collections
 * come back as tuples and objects, so the result still has to be converted to the type.
 */
export function fillDefaults(
  value: Value,
  defaults: TypeDefaults | undefined,
  evaluate: Evaluate,
  work: ExpressionWork,
): Value {
  if (!defaults) return value;
  const fill = (part: Value, key: string): Value => {
    work.budget.spend(1);
    return fillDefaults(part, defaults.children.get("element" in defaults.type ? "" : key), evaluate, work);
  };
  const { marks, origin } = value;
  if (isSequence(value) && value.items.length > 0) {
    return { ...tupleValue(value.items.map((item, index) => fill(item, String(index)))), marks, origin };
  }
  if (!isRecord(value)) return value;
  const entries = [...withMissing(value, defaults, evaluate, work)];
  return { ...objectValue(entries.map(([key, entry]) => [key, fill(entry, key)])), marks, origin };
}

function withMissing(
  value: RecordValue,
  { type, values }: TypeDefaults,
  evaluate: Evaluate,
  work: ExpressionWork,
): Map<string, Value> {
  const entries = new Map(value.entries);
  for (const [name, expression] of values) {
    const given = entries.get(name);
    const wanted = type.kind === "object" && type.attributes.get(name);
    if (!wanted || (given && given.kind !== "null" && given.kind !== "unknown")) continue;
    const fallback = convert(evaluate(expression), wanted, work);
    if (!fallback.ok) continue;
    // If an unknown turns out null it gets the default, so it cannot end up null.
    if (given?.kind !== "unknown") entries.set(name, fallback.value);
    else if (fallback.value.kind !== "null") entries.set(name, refine(given, { notNull: true }));
  }
  return entries;
}
