import { listValue, mapValue, recordValue, setValue, type Value } from "../../values/index.ts";
import type { Datum } from "../model.ts";
import type { FlatChange } from "../provider.ts";
import type { Diff } from "./diff.ts";
import type { Field } from "./field.ts";
import { scalarFromText } from "./loose.ts";

/** Called for each set that gives its codes to keys. */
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

type Flat = readonly (readonly [key: string, text: string])[];

/** The keys are relative to the field: the empty key is the field itself. */
export function expandFlat(field: Field, flat: Flat): Value {
  if (field.scalar) return (flat[0] && scalarFromText(field, flat[0][1])) ?? field.null;
  if (flat.length === 0 && field.path !== "") return field.null;
  const groups = new Map<string, [string, string][]>();
  for (const [key, text] of flat) {
    const dot = field.shape === "map" ? -1 : key.indexOf(".");
    const [step, rest] = dot < 0 ? [key, ""] : [key.slice(0, dot), key.slice(dot + 1)];
    if (step === "#" || step === "%") continue;
    const group = groups.get(step);
    if (group) group.push([rest, text]);
    else groups.set(step, [[rest, text]]);
  }
  if (field.shape === "object") {
    const entries = new Map(
      [...field.fields].map(([name, inner]) => [name, expandFlat(inner, groups.get(name) ?? [])]),
    );
    return recordValue("object", field.type, entries);
  }
  const { element } = field;
  const parts = [...groups].map(([step, group]) => [step, expandFlat(element, group)] as const);
  if (field.shape === "map") return mapValue(parts, element.type);
  const items = parts.sort(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item);
  return (field.shape === "set" ? setValue : listValue)(items, element.type);
}
