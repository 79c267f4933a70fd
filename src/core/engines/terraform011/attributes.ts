import type { Path } from "../../base/index.ts";
import { text } from "../../functions/hil/index.ts";
import type { FlatChange } from "../../providers/index.ts";
import {
  annotated,
  objectValue,
  STRING,
  tupleValue,
  unknownValue,
  withOrigin,
  type Origin,
  type Value,
} from "../../values/index.ts";

/** An instance as these releases hold it: flat keys such as `tags.%` and `ingress.123.port`, each a string or unknown. */
export type Attributes = ReadonlyMap<string, Value>;

export function attributesOf(flat: Iterable<readonly [string, unknown]>, origin: Omit<Origin, "path">): Attributes {
  return new Map(
    Array.from(flat, ([key, value]) => [key, withOrigin(text(String(value)), { path: pathOfKey(key), ...origin })]),
  );
}

export function plainAttributes(attributes: Attributes): Map<string, string> {
  return new Map(
    [...attributes].flatMap(([key, value]) => (value.kind === "string" ? [[key, value.value] as const] : [])),
  );
}

function pathOfKey(key: string): Path {
  return key.replace(/\.[#%]$/, "").split(".");
}

/** What references see once an instance is planned: the old attributes with the diff laid over them. */
export function withDiff(
  prior: Attributes | undefined,
  lines: ReadonlyMap<string, FlatChange>,
  address: string,
): Attributes {
  const merged = new Map(prior);
  for (const [key, { new: after, computed, removed, value }] of lines) {
    const { origin, marks } = value ?? {};
    if (removed) merged.delete(key);
    else if (!computed) merged.set(key, annotated(text(after), marks, origin));
    else if (value?.kind === "unknown") merged.set(key, { ...value, type: STRING });
    else merged.set(key, unknownValue(STRING, { reason: "computed", address, path: pathOfKey(key) }));
  }
  return merged;
}

/** A field as a reference reads it, or undefined if the instance has no such key. */
export function fieldOf(attributes: Attributes, field: string): Value | undefined {
  return (
    attributes.get(field) ??
    (attributes.has(`${field}.#`) || attributes.has(`${field}.%`) ? gather(attributes, field) : undefined)
  );
}

/** A key below an unknown list is unknown too. Terraform then gives whatever the count or the shorter key holds. */
export function nearestField(attributes: Attributes, field: string): Value | undefined {
  return keysAround(field).flatMap((key) => attributes.get(`${key}.#`) ?? attributes.get(key) ?? [])[0];
}

/** `a` and `a.b` for `a.b.c`. */
export function keysAround(key: string): string[] {
  return Array.from(key.matchAll(/\./g), ({ index }) => key.slice(0, index));
}

/** A set comes out as a list in the numeric order of its codes, and "true" and "false" inside come out as "1" and "0". */
function gather(attributes: Attributes, key: string): Value {
  const own = attributes.get(key);
  if (own?.kind === "string" && (own.value === "true" || own.value === "false"))
    return { ...own, value: own.value === "true" ? "1" : "0" };
  if (own) return own;
  const count = attributes.get(`${key}.#`) ?? attributes.get(`${key}.%`);
  if (count?.kind === "unknown") return count;
  const parts = count?.kind === "string" && count.value === "0" ? [] : [...partsUnder(attributes, key)];
  const entries = parts.map(([step, part]) => [step, gather(part, `${key}.${step}`)] as const);
  if (!attributes.has(`${key}.#`)) return objectValue(entries);
  return tupleValue(entries.sort(([a], [b]) => positionOf(a) - positionOf(b)).map(([, item]) => item));
}

export function positionOf(step: string): number {
  return Number(step.replace("~", ""));
}

/** The keys below one key, grouped by their next step. Keys stay whole, and counts are left out. */
export function partsUnder(attributes: Attributes, key: string): Map<string, Map<string, Value>> {
  const prefix = key === "" ? "" : `${key}.`;
  const parts = new Map<string, Map<string, Value>>();
  for (const [whole, value] of attributes) {
    if (!whole.startsWith(prefix)) continue;
    const step = whole.slice(prefix.length).split(".", 1)[0]!;
    if (step === "#" || step === "%") continue;
    if (!parts.has(step)) parts.set(step, new Map());
    parts.get(step)!.set(whole, value);
  }
  return parts;
}
