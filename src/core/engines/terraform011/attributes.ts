import type { Path } from "../../base/index.ts";
import { text } from "../../functions/hil/index.ts";
import type { FlatChange } from "../../providers/index.ts";
import { inOrder, keyTree, type KeyTree } from "../../state/index.ts";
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
  if (attributes.has(field) || !(attributes.has(`${field}.#`) || attributes.has(`${field}.%`)))
    return attributes.get(field);
  const below = [...attributes].filter(([key]) => key.startsWith(`${field}.`));
  return gather(keyTree(below.map(([key, value]) => [key.slice(field.length + 1), value])));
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
function gather(tree: KeyTree<Value>): Value {
  const { own, count } = tree;
  if (own?.kind === "string" && (own.value === "true" || own.value === "false"))
    return { ...own, value: own.value === "true" ? "1" : "0" };
  if (own) return own;
  if (count?.kind === "unknown") return count;
  if (tree.isSequence) return tupleValue(isEmptied(tree) ? [] : inOrder(tree).map(gather));
  return objectValue(isEmptied(tree) ? [] : Array.from(tree.parts, ([step, part]) => [step, gather(part)]));
}

/** A count of zero hides the keys that a diff has left below it. */
export function isEmptied({ count }: KeyTree<Value>): boolean {
  return count?.kind === "string" && count.value === "0";
}
