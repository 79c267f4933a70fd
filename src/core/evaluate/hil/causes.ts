import { isWhollyKnown, partsOf, type Cause, type Value } from "../../values/index.ts";

const MOST_CAUSES = 8;

/** Each instance of a resource may read the same long list, so a collection is looked through only once. */
const kept = new WeakMap<Value, readonly Cause[]>();

/** Those of the first few unknowns in a value. */
export function firstCauses(value: Value): readonly Cause[] {
  if (value.kind === "unknown") return value.cause ? [value.cause] : [];
  if (isWhollyKnown(value)) return [];
  if (!kept.has(value)) kept.set(value, [...partsOf(value)].flatMap(firstCauses).slice(0, MOST_CAUSES));
  return kept.get(value)!;
}
