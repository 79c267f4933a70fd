import { append, type Path } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { formatNumber, isRecord, isSequence, type SequenceValue, type Value } from "../../values/index.ts";
import { isSecretAt } from "./secrets.ts";

/** Null, and the zero values that the legacy SDK does not tell from null. */
export function isEmpty(value: Value | undefined): boolean {
  if (!value || value.kind === "null") return true;
  if (isSequence(value)) return value.items.length === 0;
  if (isRecord(value)) return value.entries.size === 0;
  return "value" in value && (value.value === "" || value.value === false || value.value === 0);
}

const fingerprints = new WeakMap<Value, string>();

/** Equal for values that a person would call the same: null against empty, and 80 against "80", make no difference. */
export function fingerprint(value: Value | undefined): string {
  if (!value || isEmpty(value)) return "";
  if (value.kind === "unknown") return "?";
  if ("value" in value) return JSON.stringify(value.kind === "number" ? formatNumber(value.value) : `${value.value}`);
  let text = fingerprints.get(value);
  if (text === undefined) {
    if (isRecord(value)) {
      const filled = [...value.entries].filter(([, entry]) => !isEmpty(entry));
      text = `{${filled.map(([name, entry]) => `${name}=${fingerprint(entry)}`).join()}}`;
    } else {
      const items = isSequence(value) ? value.items.map(fingerprint) : [];
      text = `[${(value.kind === "set" ? items.sort() : items).join()}]`;
    }
    fingerprints.set(value, text);
  }
  return text;
}

export function alike(a: Value | undefined, b: Value | undefined): boolean {
  return a === b || fingerprint(a) === fingerprint(b);
}

/** The fields of two objects that really differ. One that is not known yet may turn out the same. */
export function differingFields(before: Value, after: Value): string[] {
  if (!isRecord(before) || !isRecord(after)) return [];
  return [...new Set([...before.entries.keys(), ...after.entries.keys()])].filter((name) => {
    const planned = after.entries.get(name);
    return planned?.kind !== "unknown" && !alike(before.entries.get(name), planned);
  });
}

/** For each of `wanted`, the position of an equal key in `keys`; each position is given out once. */
export function matchUp(keys: readonly string[], wanted: readonly string[]): (number | undefined)[] {
  const free = new Map<string, number[]>();
  for (let position = keys.length - 1; position >= 0; position--) append(free, keys[position]!, position);
  return wanted.map((key) => free.get(key)?.pop());
}

/** An existing object is changed or replaced. */
export function isEdit(change: Pick<ResourceChange, "action">): boolean {
  return change.action === "update" || isReplacement(change.action);
}

/** A list or set that a change edits. */
export interface EditedSequence {
  readonly change: ResourceChange;
  readonly path: Path;
  readonly before: SequenceValue;
  readonly after: SequenceValue;
  readonly secret: boolean;
  /** The edit is a reason for replacing the resource. */
  readonly replaces: boolean;
}

/** Outermost first. Elements of a list are followed only while it keeps its length, and those of a set never. */
export function editedSequences(change: ResourceChange): EditedSequence[] {
  const found: EditedSequence[] = [];
  const visit = (before: Value | undefined, after: Value, path: Path): void => {
    if (!before || before === after) return;
    if (isRecord(before) && isRecord(after)) {
      for (const [name, entry] of after.entries) {
        if (isSequence(entry) || isRecord(entry)) visit(before.entries.get(name), entry, [...path, name]);
      }
    } else if (isSequence(before) && isSequence(after) && before.items.length > 0 && after.items.length > 0) {
      const secret = isSecretAt(change.before, path) || isSecretAt(change.after, path);
      const replaces = change.replacePaths.some((forcing) => overlap(forcing, path));
      found.push({ change, path, before, after, secret, replaces });
      if (after.kind === "set" || before.items.length !== after.items.length) return;
      for (const [index, item] of after.items.entries()) visit(before.items[index], item, [...path, index]);
    }
  };
  if (isEdit(change)) visit(change.before, change.after, []);
  return found;
}

/** One path leads to or into the other. */
export function overlap(a: Path, b: Path): boolean {
  return a.every((step, index) => index >= b.length || step === b[index]);
}
