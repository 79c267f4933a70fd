import { pathTo, type Path, type PathStep } from "../../base/index.ts";
import {
  isRecord,
  isSequence,
  isWhollyKnown,
  orderText,
  partAt,
  sameValue,
  unknownValue,
  type Value,
} from "../../values/index.ts";
import { isZero, mapParts } from "../access.ts";
import type { Field } from "./field.ts";

/** What the shims around the legacy SDK do to its results, which cannot tell null from empty. */

/** A plan takes back from the proposal what the flat keys lost: an unknown, `""`, an empty list. Sets are not entered. */
export function restorePlanned(planned: Value, proposed: Value): Value {
  if (planned === proposed || proposed.kind === "null") return planned;
  if (planned.kind === "null") {
    const lost =
      proposed.kind === "list"
        ? proposed.items.every((item) => item.kind === "unknown")
        : proposed.kind === "string" && !proposed.value;
    return lost || proposed.kind === "unknown" ? proposed : planned;
  }
  return alongside(planned, proposed, restorePlanned);
}

/** A result takes from the plan whether a collection is null or empty, and any set that was wholly known. */
export function restoreSaved(saved: Value, planned: Value): Value {
  if (saved === planned || planned.kind === "unknown") return saved;
  const isCollection = isSequence(saved) || isRecord(saved);
  if (planned.kind === "null") return isCollection && isZero(saved) ? planned : saved;
  if (planned.kind === "set") return isWhollyKnown(planned) ? planned : saved;
  if (saved.kind === "null")
    return planned.kind !== "number" && planned.kind !== "bool" && isZero(planned) ? planned : saved;
  return alongside(saved, planned, restoreSaved);
}

function alongside(result: Value, source: Value, restore: (part: Value, source: Value) => Value): Value {
  if (result.kind === "set") return result;
  if (isSequence(result) && !(isSequence(source) && source.items.length === result.items.length)) return result;
  return mapParts(result, (part, step) => {
    const other = partAt(source, step);
    return other ? restore(part, other) : part;
  });
}

/** Equal, if null is taken for zero. A plan that is equivalent to the prior state is replaced by it. */
export function equivalent(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === "unknown" || b.kind === "unknown") return a.kind === b.kind;
  if (isZero(a) || isZero(b)) return isZero(a) === isZero(b);
  if (isRecord(a) && isRecord(b)) {
    if (a.entries.size !== b.entries.size) return false;
    for (const [key, entry] of a.entries)
      if (!b.entries.has(key) || !equivalent(entry, b.entries.get(key)!)) return false;
    return true;
  }
  if (!isSequence(a) || !isSequence(b)) return sameValue(a, b);
  if (a.items.length !== b.items.length) return false;
  if (a.items.every((item, index) => equivalent(item, b.items[index]!))) return true;
  if (a.kind !== "set" || isWhollyKnown(a) !== isWhollyKnown(b)) return false;
  const [left, right] = [new Set(a.items.map(essence)), new Set(b.items.map(essence))];
  return left.size === right.size && [...left].every((text) => right.has(text));
}

/** A text that equivalent values share, so that large sets are compared in linear time. */
function essence(value: Value): string {
  if (value.kind === "unknown") return "?";
  if (isZero(value)) return "";
  if (isRecord(value)) return JSON.stringify([...value.entries].map(([key, entry]) => [key, essence(entry)]));
  if (!isSequence(value)) return orderText(value);
  const items = value.items.map(essence);
  return `[${(value.kind === "set" ? items.sort() : items).join()}]`;
}

/** Gives each unknown that the provider added its cause. In a create, every computed attribute still null is one. */
export function withUnknowns(
  field: Field,
  value: Value,
  creating: boolean,
  address: string,
  parent: Path,
  step: PathStep,
): Value {
  if (value.kind === "null" && !creating) return value;
  const becomes = value.kind === "null" ? isLeftToCreate(field) : value.kind === "unknown" && !value.cause;
  if (!becomes && (field.scalar || field.outside || isZero(value))) return value;
  if (!becomes && !(creating && field.isBlock) && isWhollyKnown(value)) return value;
  const path = parent.length === 0 ? field.step : pathTo(parent, step);
  if (becomes) return unknownValue(field.type, { reason: "computed", address, path });
  return mapParts(value, (part, key) => {
    const inner = field.shape === "object" ? field.fields.get(key as string)! : field.element;
    return withUnknowns(inner, part, creating, address, path, key);
  });
}

function isLeftToCreate({ computed, isBlock, inAttribute, member }: Field): boolean {
  return computed && !isBlock && !inAttribute && member.filled?.kind !== "null";
}
