import { pathTo, Row, type Path, type PathStep } from "../base/index.ts";
import { withEntries, withItems } from "./copy.ts";
import { summaryOf } from "./summary.ts";
import { isRecord, isSequence, type RecordValue, type UnknownValue, type Value } from "./value.ts";

/** The values directly inside this one. */
export function partsOf(value: Value): Iterable<Value> {
  if (!isRecord(value)) return isSequence(value) ? value.items : [];
  return value.entries instanceof Row ? (value.entries as Row<Value>).parts : value.entries.values();
}

export function keyedPartsOf(value: Value): Iterable<readonly [PathStep, Value]> {
  return isSequence(value) ? value.items.entries() : isRecord(value) ? value.entries : [];
}

export function partAt(value: Value, step: PathStep): Value | undefined {
  if (typeof step === "number") return isSequence(value) ? value.items[step] : undefined;
  return isRecord(value) ? value.entries.get(step) : undefined;
}

export function valueAt(value: Value, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((part, step) => part && partAt(part, step), value);
}

/** Whether the value itself, or any part at any depth, passes the test. */
export function someDeep(value: Value, test: (part: Value) => boolean): boolean {
  if (test(value)) return true;
  if (isSequence(value)) return value.items.some((item) => someDeep(item, test));
  if (isRecord(value)) for (const entry of partsOf(value)) if (someDeep(entry, test)) return true;
  return false;
}

/** Visits a value before its parts. Returning false skips the parts. */
export function visitDeep(value: Value, visit: (part: Value, path: Path) => boolean | void, path: Path = []): void {
  if (visit(value, path) === false) return;
  for (const [step, part] of keyedPartsOf(value)) visitDeep(part, visit, pathTo(path, step));
}

/**
 * The same value with its direct parts replaced, or the very same object if none changed. The replacements must keep
 * their types and, in a set, their contents: this is for marks, origins and causes.
 */
export function annotateParts(value: Value, annotate: (part: Value, step: PathStep) => Value): Value {
  if (isSequence(value)) {
    const items = value.items.map(annotate);
    return items.every((item, index) => item === value.items[index]) ? value : withItems(value, items);
  }
  return isRecord(value) ? mapEntries(value, annotate) : value;
}

/** Each entry replaced by one of the same type. It is the very same value if none changes. */
export function mapEntries(value: RecordValue, change: (entry: Value, key: string) => Value): RecordValue {
  if (value.entries instanceof Row) {
    const row = (value.entries as Row<Value>).changed(change);
    return row === value.entries ? value : withEntries(value, row);
  }
  let entries: Map<string, Value> | undefined;
  value.entries.forEach((entry, key) => {
    const changed = change(entry, key);
    if (changed !== entry) (entries ??= new Map(value.entries)).set(key, changed);
  });
  return entries ? withEntries(value, entries) : value;
}

export function entriesIn(value: Value | undefined): RecordValue["entries"] | undefined {
  return value && isRecord(value) ? value.entries : undefined;
}

export function isWhollyKnown(value: Value): boolean {
  return !summaryOf(value).hasUnknown;
}

export function unknownsIn(value: Value): { readonly path: Path; readonly unknown: UnknownValue }[] {
  const found: { path: Path; unknown: UnknownValue }[] = [];
  visitDeep(value, (part, path) => {
    if (part.kind === "unknown") found.push({ path, unknown: part });
  });
  return found;
}

/** A set that holds unknowns has no exact size, since they may turn out equal to other members. */
export function hasKnownLength(value: Value): boolean {
  if (value.kind === "set") return value.items.length === 1 || isWhollyKnown(value);
  return value.kind !== "unknown";
}
