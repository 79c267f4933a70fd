import { editable } from "../base/index.ts";
import {
  isRecord,
  isSequence,
  isWhollyKnown,
  mapEntries,
  nullValue,
  numToDouble,
  objectValue,
  partAt,
  recordValue,
  sameType,
  setValue,
  withItems,
} from "../values/index.ts";
import type { SequenceValue, Value } from "../values/index.ts";

/** Forgiving ways into a value: what is absent, null or unknown reads as nothing. */

export const NOTHING: Value = nullValue();

export function get(value: Value, ...path: readonly (string | number)[]): Value {
  let part = value;
  for (let depth = 0; depth < path.length; depth++) part = partAt(part, path[depth]!) ?? NOTHING;
  return part;
}

export function textOf(value: Value): string {
  return value.kind === "string" ? value.value : "";
}

export function numberOf(value: Value): number {
  return value.kind === "number" ? numToDouble(value.value) : 0;
}

export function isTrue(value: Value): boolean {
  return value.kind === "bool" && value.value;
}

export function itemsOf(value: Value): readonly Value[] {
  return isSequence(value) ? value.items : [];
}

export function textsOf(value: Value): string[] {
  return itemsOf(value).map(textOf);
}

/** The entries of a map, without those that are null. */
export function pairsOf(value: Value): [string, Value][] {
  const pairs: [string, Value][] = [];
  if (isRecord(value)) value.entries.forEach((entry, key) => entry.kind !== "null" && pairs.push([key, entry]));
  return pairs;
}

/** Null, or what Go has in a variable that was never set. */
export function isZero(value: Value): boolean {
  if (isSequence(value)) return value.items.length === 0;
  if (isRecord(value)) return value.entries.size === 0;
  return value.kind === "null" || (value.kind !== "unknown" && !value.value);
}

/** The same object with some of its attributes replaced by values of the same types. */
export function withAttributes(object: Value, changes: Iterable<readonly [string, Value]>): Value {
  if (!isRecord(object)) return object;
  const entries = editable(object.entries);
  let keepsType = object.kind === "object";
  for (const [name, value] of changes) {
    const replaced = entries.get(name);
    if (!replaced) continue;
    keepsType &&= sameType(replaced.type, value.type);
    entries.set(name, value);
  }
  return keepsType ? recordValue("object", object.type, entries) : objectValue(entries);
}

/** Each direct part replaced by one of the same type. It is the very same value if no part changes. */
export function mapParts(value: Value, change: (part: Value, step: string | number) => Value): Value {
  if (isSequence(value)) return mapItems(value, change);
  return isRecord(value) ? mapEntries(value, change) : value;
}

function mapItems(value: SequenceValue, change: (part: Value, step: number) => Value): Value {
  const items = value.items.map(change);
  if (items.every((item, index) => item === value.items[index])) return value;
  return value.type.kind === "set" ? setValue(items, value.type.element) : withItems(value, items);
}

export function withoutUnknowns(value: Value): Value {
  if (value.kind === "unknown") return nullValue(value.type);
  return isWhollyKnown(value) ? value : mapParts(value, withoutUnknowns);
}
