import { formatNumber } from "./decimal.ts";
import type { Num } from "./number.ts";
import { sameType } from "./type.ts";
import { isRecord, isSequence, type Value } from "./value.ts";

/** Numbers of different precisions are equal if they print alike. */
function sameNumber(a: Num, b: Num): boolean {
  return a === b || ((typeof a !== "number" || typeof b !== "number") && formatNumber(a) === formatNumber(b));
}

/**
 * Whether two values are the same data: always yes or no, unlike the `==` operator. Two unknowns of one type are the
 * same. Marks, origins, causes and refinements are ignored.
 */
export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === "number" && b.kind === "number") return sameNumber(a.value, b.value);
  if ("value" in a && "value" in b) return a.value === b.value;
  if (isSequence(a) && isSequence(b) && a.items.length + b.items.length > 0) {
    return a.items.length === b.items.length && a.items.every((item, index) => sameValue(item, b.items[index]!));
  }
  if (isRecord(a) && isRecord(b) && a.entries.size + b.entries.size > 0) {
    if (a.entries.size !== b.entries.size) return false;
    for (const key of a.entries.keys()) {
      const other = b.entries.get(key);
      if (!other || !sameValue(a.entries.get(key)!, other)) return false;
    }
    return true;
  }
  return sameType(a.type, b.type);
}
