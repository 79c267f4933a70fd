import { checkLimit } from "../../base/index.ts";
import {
  DYNAMIC,
  listValue,
  objectValue,
  unknownValue,
  valueFromJson,
  withMarks,
  type Value,
} from "../../values/index.ts";
import { arrayIn, objectIn } from "./loose.ts";

/** Tells a secret that the plan does not flag, from its text and the name that it stands under. */
export type SecretTest = (text: string, name: string) => boolean;

/** Puts a value together from the three trees that plan JSON spreads it over. Every array becomes a list. */
export function joinedValue(json: unknown, unknown: unknown, sensitive: unknown, isSecret?: SecretTest): Value {
  const join = (known: unknown, unknowns: unknown, flags: unknown, name: string, depth: number): Value => {
    checkLimit("nesting", depth);
    let value: Value;
    if (unknowns === true) value = unknownValue();
    else if (Array.isArray(known)) {
      // Before 1.3, the unknown elements of a set or a tuple are left out, where a list has null.
      const pending = arrayIn(unknowns);
      const marked = arrayIn(flags);
      const isShort = known.length < pending.length;
      let next = 0;
      const items = (isShort ? pending : known).map((_, index) => {
        const item: unknown = isShort && pending[index] === true ? null : known[next++];
        return join(item, pending[index], marked[index], name, depth + 1);
      });
      value = listValue(items, DYNAMIC);
    } else if (typeof known === "object" && known !== null && !isLongNumber(known)) {
      const fields = objectIn(known);
      const pending = objectIn(unknowns);
      const marked = objectIn(flags);
      const entries = new Map<string, Value>();
      for (const key of Object.keys(fields))
        entries.set(key, join(fields[key], pending[key], marked[key], key, depth + 1));
      for (const key of Object.keys(pending)) {
        if (pending[key] === true && !entries.has(key)) entries.set(key, join(null, true, marked[key], key, depth + 1));
      }
      value = objectValue(entries);
    } else value = valueFromJson(known);
    return flags === true || (typeof known === "string" && isSecret?.(known, name))
      ? withMarks(value, ["sensitive"])
      : value;
  };
  return join(json, unknown, sensitive, "", 0);
}

/** As `parseJson` holds one. */
function isLongNumber(json: object): boolean {
  return "\u0000number" in json;
}
