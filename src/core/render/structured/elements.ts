import type { Release } from "../../releases/index.ts";
import {
  formatNumber,
  isSensitive,
  numFromDouble,
  sameValue,
  type NumberValue,
  type Value,
} from "../../values/index.ts";
import { align } from "../align.ts";
import type { WrittenNumber } from "../embedded-json.ts";
import { knownJson } from "../json-form.ts";
import { byPosition, itemsOf, partOf, type Pair } from "../pair.ts";

// Which element of a list or set is compared with which. Elements are equal if their JSON is.

export function numberText(number: NumberValue | WrittenNumber, release: Release): string {
  const text = "written" in number ? number.written : formatNumber(number.value);
  if (/^-?\d{1,15}$/.test(text) || release.does("printsExactNumbers")) return text;
  return formatNumber(numFromDouble(Number(text)));
}

function jsonKey(value: Value, release: Release): string {
  return knownJson(value, { number: (number) => numberText(number, release) });
}

/** Most collections are unchanged, and need no keys. */
function isSame({ before, after, embedded }: Pair): boolean {
  // In JSON text, equal numbers can be written in two ways.
  return !embedded && before !== undefined && after !== undefined && sameValue(before, after);
}

export function listElements(pair: Pair, release: Release, isObject: (item: Value) => boolean): Pair[] {
  const [before, after] = [itemsOf(pair.before), itemsOf(pair.after)];
  if (before.length === 0 || after.length === 0 || isSame(pair)) return byPosition(pair);
  const keys = (items: readonly Value[]): string[] => items.map((item) => jsonKey(item, release));
  const alike = (from: number, to: number): boolean =>
    (isObject(before[from]!) && isObject(after[to]!)) ||
    (release.does("listAlignment") === "similar" && shareLine(before[from]!, after[to]!));
  return align(keys(before), keys(after), { release, alike }).map((match) => partOf(pair, match.before, match.after));
}

function shareLine(a: Value, b: Value): boolean {
  if (a.kind !== "string" || b.kind !== "string" || !(a.value + b.value).includes("\n")) return false;
  const lines = new Set(a.value.split("\n"));
  return b.value.split("\n").some((line) => lines.has(line));
}

/** The old elements in their order, each kept or removed, and then the added ones. */
export function setElements(pair: Pair, release: Release): Pair[] {
  const [before, after] = [itemsOf(pair.before), itemsOf(pair.after)];
  if (before.length === 0 || after.length === 0 || isSame(pair)) return byPosition(pair);
  const keyOf = (item: Value): string =>
    item.kind === "unknown" ? "?" : `${isSensitive(item)}${jsonKey(item, release)}`;
  const positions = new Map(after.map((item, index) => [keyOf(item), index]));
  const old = before.map((item, index) => partOf(pair, index, positions.get(keyOf(item))));
  const kept = new Set(old.map(({ afterStep }) => afterStep));
  const added = [...after.keys()].filter((index) => !kept.has(index));
  return [...old, ...added.map((index) => partOf(pair, undefined, index))];
}
