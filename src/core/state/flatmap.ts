import { append } from "../base/index.ts";
import {
  isCollectionType,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  type Type,
  type Value,
} from "../values/index.ts";

type Flat<Text> = readonly (readonly [key: string, text: Text])[];

/**
 * The value that flat keys such as `tags.%` and `ingress.123.port` stand for. The keys are relative to it, so the
 * empty key is the value itself. `scalar` reads one key's text.
 */
export function expandFlat<Text>(type: Type, flat: Flat<Text>, scalar: (text: Text, type: Type) => Value): Value {
  if (flat.length === 0) return nullValue(type);
  if (type.kind !== "object" && !isCollectionType(type)) {
    const own = flat.find(([key]) => key === "");
    return own ? scalar(own[1], type) : nullValue(type);
  }
  const groups = new Map<string, Flat<Text>[number][]>();
  for (const [key, text] of flat) {
    const dot = type.kind === "map" ? -1 : key.indexOf(".");
    const [step, rest] = dot < 0 ? [key, ""] : [key.slice(0, dot), key.slice(dot + 1)];
    if (step !== "#" && step !== "%") append(groups, step, [rest, text]);
  }
  const part = (step: string, own: Type): [string, Value] => [step, expandFlat(own, groups.get(step) ?? [], scalar)];
  if (type.kind === "object")
    return objectValue(
      Array.from(type.attributes, ([name, own]) => part(name, own)),
      type,
    );
  const parts = Array.from(groups.keys(), (step) => part(step, type.element));
  if (type.kind === "map") return mapValue(parts, type.element);
  const items = parts.sort(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item);
  return (type.kind === "set" ? setValue : listValue)(items, type.element);
}
