import { checkLimit, compareText, goQuote, type Path, type Work } from "../base/index.ts";
import { compareNumbers } from "./arithmetic.ts";
import { elementTypeOf } from "./build.ts";
import { formatGeneral } from "./decimal.ts";
import type { ValueEvent } from "./events.ts";
import { deepMarks, unmarkedDeep } from "./marks.ts";
import { isWhollyKnown } from "./parts.ts";
import { sameValue } from "./same.ts";
import { joinMarks } from "./summary.ts";
import { setType, type Type } from "./type.ts";
import type { Mark, NumberValue, SequenceValue, Value } from "./value.ts";

/**
 * The text by which go-cty orders the members of a set, other than strings and numbers. Equal values have equal
 * texts; unequal ones rarely do, and then keep their written order.
 */
export function orderText(value: Value): string {
  switch (value.kind) {
    case "unknown":
      return "?";
    case "null":
      return "~";
    case "bool":
      return value.value ? "T" : "F";
    case "number":
      return typeof value.value === "number" && Math.abs(value.value) < 1e10
        ? String(value.value)
        : formatGeneral(value.value, 10);
    case "string":
      return goQuote(value.value);
    case "list":
    case "set":
      return `[${terminated(value.items)}]`;
    case "tuple":
      return `<${terminated(value.items)}>`;
    case "object":
      return `<${terminated(value.entries.values())}>`;
    case "map":
      return `{${[...value.entries].map(([key, entry]) => `${goQuote(key)}:${orderText(entry)};`).join("")}}`;
  }
}

function terminated(values: Iterable<Value>): string {
  let text = "";
  for (const value of values) text += `${orderText(value)};`;
  return text;
}

interface Member {
  readonly value: Value;
  readonly text: string;
  /** The text has no surrogates, so the engine's own order, which is much the quicker, is Go's. */
  readonly isPlain: boolean;
  readonly written: number;
  /** Read while the value is at hand: sorting a large set would otherwise wait for memory at each comparison. */
  readonly rank: number;
  readonly isNumber: boolean;
}

function rankOf(value: Value): number {
  return value.kind === "null" ? 2 : value.kind === "unknown" ? 1 : 0;
}

function compareMembers(a: Member, b: Member): number {
  if (a.isNumber && b.isNumber) return compareNumbers((a.value as NumberValue).value, (b.value as NumberValue).value);
  const byRank = a.rank - b.rank;
  if (byRank !== 0 || a.text === b.text) return byRank;
  return a.isPlain && b.isPlain ? (a.text < b.text ? -1 : 1) : compareText(a.text, b.text);
}

/**
 * A set of these values, which must share one type. Members that hold unknowns never merge, and the members' marks
 * move to the set. With `work`, the building is paid for and reported.
 */
export function setValue(
  written: readonly Value[],
  element: Type = elementTypeOf(written),
  work?: Work<ValueEvent>,
  path: Path = [],
): SequenceValue {
  checkLimit("collectionSize", written.length);
  let marks: readonly Mark[] | undefined;
  const members = written.map((marked, index): Member => {
    const own = deepMarks(marked);
    marks = joinMarks(marks, own);
    const value = own ? unmarkedDeep(marked) : marked;
    const text = value.kind === "string" ? value.value : orderText(value);
    work?.budget.spend(2 + (text.length >> 4));
    return {
      value,
      text,
      isPlain: !/[\uD800-\uDFFF]/.test(text),
      written: index,
      rank: rankOf(value),
      isNumber: value.kind === "number",
    };
  });
  members.sort(compareMembers);

  const items: Value[] = [];
  const places = written.map(() => 0);
  let firstAlike = 0;
  for (const [index, member] of members.entries()) {
    if (index === 0 || compareMembers(members[index - 1]!, member) !== 0) firstAlike = items.length;
    let place = firstAlike < items.length && isWhollyKnown(member.value) ? firstAlike : items.length;
    for (; place < items.length && !sameValue(items[place]!, member.value); place++) work?.budget.spend(1);
    if (place === items.length) items.push(member.value);
    places[member.written] = place;
  }
  const set: SequenceValue = { kind: "set", type: setType(element), marks, origin: undefined, items };
  work?.trace?.({ kind: "set-built", path, written, set, places }, work.site);
  return set;
}
