import type { Datum } from "../model.ts";
import type { FlatChange } from "../provider.ts";
import type { Diff } from "./diff.ts";
import type { Field } from "./field.ts";

/** Called for each set whose hash codes appear in the flat keys. */
type SetSeen = (set: Field) => void;

function countKey(field: Field, key: string): string {
  return `${key}.${field.shape === "map" ? "%" : "#"}`;
}

function partField(field: Field, step: string): Field {
  return field.shape === "object" ? field.fields.get(step)! : field.element;
}

export function flattenDatum(field: Field, datum: Datum, key: string, into: Map<string, string>): void {
  if (field.scalar) into.set(key, datum.text);
  else if (field.shape !== "object") into.set(countKey(field, key), String(datum.parts.size));
  for (const [step, part] of datum.parts)
    flattenDatum(partField(field, step), part, key ? `${key}.${step}` : step, into);
}

export function flattenDiff(field: Field, diff: Diff, key: string, into: Map<string, FlatChange>, seen: SetSeen): void {
  if (diff.line) into.set(field.scalar ? key : countKey(field, key), diff.line);
  if (field.shape === "set" && diff.parts?.size) seen(field);
  for (const [step, part] of diff.parts ?? [])
    flattenDiff(partField(field, step), part, key ? `${key}.${step}` : step, into, seen);
}
