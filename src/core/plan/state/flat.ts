import { append } from "../../base/index.ts";
import { DYNAMIC, type Type } from "../../values/index.ts";
import { entriesOf } from "./shapes.ts";

type Flat = readonly (readonly [key: string, text: unknown])[];

/** The JSON that flat attributes such as `tags.%` and `ingress.123.port` stand for. Primitives stay text. */
export function unflatten(attributes: unknown, type: Type): unknown {
  return expand(entriesOf(attributes), type);
}

/** The keys have lost the prefix that leads to this value. */
function expand(flat: Flat, type: Type): unknown {
  if (flat.length === 0) return null;
  if (type.kind === "map") return Object.fromEntries(flat.filter(([key]) => key !== "%" && key !== "#"));
  const parts = [...byFirstStep(flat)];
  if (type.kind === "object") {
    return Object.fromEntries(parts.map(([name, part]) => [name, expand(part, type.attributes.get(name) ?? DYNAMIC)]));
  }
  if (type.kind !== "list" && type.kind !== "set") return flat.find(([key]) => key === "")?.[1] ?? null;
  const items = parts.filter(([step]) => step !== "#").toSorted(([a], [b]) => Number(a) - Number(b));
  return items.map(([, part]) => expand(part, type.element));
}

function byFirstStep(flat: Flat): Map<string, Flat> {
  const groups = new Map<string, Flat[number][]>();
  for (const [key, text] of flat) {
    const [first = "", ...rest] = key.split(".");
    append(groups, first, [rest.join("."), text]);
  }
  return groups;
}
