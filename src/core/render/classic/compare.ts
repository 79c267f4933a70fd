import type { Release } from "../../releases/index.ts";
import {
  hasDynamicParts,
  holdsMark,
  isSensitive,
  isWhollyKnown,
  sameValue,
  setValue,
  valueToJson,
  type Value,
} from "../../values/index.ts";
import { align } from "../align.ts";
import { isNull, itemsOf, partOf, withSides, type Edit, type Pair } from "../pair.ts";

// Up to 1.3, Terraform prints a plan straight from its typed values. Nothing that holds an unknown equals anything.

export interface Row {
  readonly edit: Edit;
  readonly pair: Pair;
}

export function isUnchanged({ before, after }: Pair): boolean {
  if (!before || !after) return false;
  if (isNull(before) || isNull(after)) return before.kind === after.kind;
  return sameValue(before, after) && isWhollyKnown(after) && holdsSecret(before) === holdsSecret(after);
}

export function holdsSecret(value: Value | undefined): boolean {
  return value !== undefined && holdsMark(value, "sensitive");
}

export function isSecret(value: Value | undefined): boolean {
  return value !== undefined && isSensitive(value);
}

/** For an attribute or a block, which is not there if it is null. */
export function memberEdit(pair: Pair): Edit {
  if (isNull(pair.before)) return "create";
  return isNull(pair.after) ? "delete" : elementEdit(pair);
}

export function elementEdit(pair: Pair): Edit {
  if (!pair.before) return "create";
  if (!pair.after) return "delete";
  return isUnchanged(pair) ? "keep" : "update";
}

/** In 0.12 a collection that holds a null of no type, as decoded JSON does, equals nothing. */
function isComparable(value: Value, release: Release): boolean {
  return release.does("comparesUntypedNulls") || value.kind === "null" || !hasDynamicParts(value.type);
}

/** For an element of a list, map or object. */
export function partEdit(pair: Pair, release: Release): Edit {
  const edit = elementEdit(pair);
  return edit === "keep" && !isComparable(pair.after!, release) ? "update" : edit;
}

/** Equal for elements that count as the same. One that is not `comparable` gets an identity of its own. */
function identitiesOf(
  items: readonly Value[],
  side: string,
  comparable: (item: Value) => boolean = isWhollyKnown,
): string[] {
  return items.map((item, index) => (comparable(item) ? holdsSecret(item) + valueToJson(item) : side + index));
}

export function listRows(pair: Pair, release: Release): Row[] {
  const [before, after] = [itemsOf(pair.before), itemsOf(pair.after)];
  const isObject = ({ type }: Value): boolean => type.kind === "object";
  const alike = (from: number, to: number): boolean => isObject(before[from]!) && isObject(after[to]!);
  const comparable = (item: Value): boolean => isWhollyKnown(item) && isComparable(item, release);
  return align(identitiesOf(before, "<", comparable), identitiesOf(after, ">", comparable), { release, alike }).map(
    (match) => {
      const part = partOf(pair, match.before, match.after);
      // 0.12.0 can use a common element as half of an edit, and then prints it a second time.
      const repeated = match.after !== undefined && !part.after;
      const item = repeated ? withSides(part, part.before, part.before) : part;
      return { edit: partEdit(item, release), pair: item };
    },
  );
}

/** The elements of both sides in the order of one set, so that added and removed ones mingle. */
export function setRows(pair: Pair): Row[] {
  const [before, after] = [itemsOf(pair.before), itemsOf(pair.after)];
  const inAfter = new Map(identitiesOf(after, ">").map((key, index) => [key, index]));
  const old = identitiesOf(before, "<").map((key, index) => partOf(pair, index, inAfter.get(key)));
  const kept = new Set(old.map(({ afterStep }) => afterStep));
  const added = [...after.keys()].filter((index) => !kept.has(index)).map((index) => partOf(pair, undefined, index));
  const pairs = [...old, ...added];
  const ordered = old.length === 0 || added.length === 0 ? pairs : inSetOrder(pairs);
  return ordered.map((item) => ({ edit: item.after?.kind === "unknown" ? "update" : elementEdit(item), pair: item }));
}

function inSetOrder(pairs: readonly Pair[]): Pair[] {
  // Each value gets an origin of its own, by which it is found again in the set.
  const tagged = pairs.map(({ before, after }, index): Value => {
    return { ...(after ?? before)!, origin: { source: "state", instance: "", path: [index] } };
  });
  return setValue(tagged).items.map(({ origin }) => pairs[Number(origin?.path?.[0])]!);
}
