import { checkLimit, compareText } from "../../../base/index.ts";
import { DYNAMIC, isWhollyKnown, partAt, unknownsIn, unknownValue, type Value } from "../../../values/index.ts";
import { camelCase } from "../spelling.ts";
import {
  fromValue,
  isTrue,
  itemsOf,
  list,
  NOTHING,
  NotSimulated,
  notSimulated,
  primitive,
  recordOf,
  textOf,
  toValue,
  type Call,
  type Datum,
  type ListDatum,
} from "./datum.ts";

// The members and methods of data, under the names that either language gives them.

type Method<Self> = (self: Self, call: Call) => Datum;

/** A table whose keys each hold one name or several, with spaces between. */
export function byEachName<Item>(table: Record<string, Item>): ReadonlyMap<string, Item> {
  return new Map(Object.entries(table).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry])));
}

export function callWith(callee: Datum | undefined, items: readonly Datum[], call: Call): Datum {
  if (callee?.kind !== "function")
    throw new NotSimulated("This needs a function that the program defines.", call.range);
  return callee.call({ ...call, items, keywords: recordOf(undefined, call.range) });
}

function eachWithIndex(items: readonly Datum[], call: Call): Datum[] {
  return call.budget.map(items, (item, index) => callWith(call.items[0], [item, primitive(index)], call));
}

export function joined(items: readonly Datum[], separator: string, call: Omit<Call, "items" | "keywords">): Datum {
  const texts = items.map((item) => textOf(item, call));
  const size = texts.reduce((sum, text) => sum + text.length + separator.length, 0);
  checkLimit("stringSize", size);
  call.budget.spend(size >> 4);
  return primitive(texts.join(separator), call.origin());
}

/** Only the default order of strings, on which both languages agree. */
export function sorted(items: readonly Datum[], call: Call, expected: number): Datum[] {
  const areStrings = items.every((item) => item.kind === "primitive" && typeof item.value === "string");
  if (!areStrings || call.items.length > expected || call.keywords.entries.size > 0) {
    throw notSimulated("sorting, other than strings in their default order", call.range);
  }
  return items.toSorted((a, b) => compareText(textOf(a, call), textOf(b, call)));
}

export function entriesOf(record: Datum | undefined, call: Call): Datum {
  const entries = [...recordOf(record, call.range).entries];
  return list(entries.map(([key, entry], index) => list([primitive(key, call.origin(index)), entry])));
}

const LIST = byEachName<Method<ListDatum>>({
  map: ({ items }, call) => list(eachWithIndex(items, call), call.origin()),
  flatMap: ({ items }, call) => list(flattened(eachWithIndex(items, call)), call.origin()),
  forEach: ({ items }, call) => (eachWithIndex(items, call), NOTHING),
  filter: ({ items }, call) => {
    const kept = eachWithIndex(items, call).map((verdict) => isTrue(verdict, call));
    return list(
      items.filter((_, index) => kept[index]),
      call.origin(),
    );
  },
  concat: ({ items }, call) => list([...items, ...flattened(call.items)], call.origin()),
  join: ({ items }, call) => joined(items, call.items[0] ? textOf(call.items[0], call) : ",", call),
  "push append": ({ items }, call) => {
    for (const item of call.items) checkLimit("collectionSize", items.push(item));
    return primitive(items.length);
  },
  sort: (self, call) => reorder(self, sorted(self.items, call, 0)),
  reverse: (self) => reorder(self, self.items.toReversed()),
});

function flattened(items: readonly Datum[]): Datum[] {
  return items.flatMap((item) => (item.kind === "list" ? item.items : [item]));
}

function reorder(self: ListDatum, order: readonly Datum[]): Datum {
  for (const [index, item] of order.entries()) self.items[index] = item;
  return self;
}

const TEXT = byEachName<Method<string>>({
  "toLowerCase lower": (text, call) => primitive(text.toLowerCase(), call.origin()),
  "toUpperCase upper": (text, call) => primitive(text.toUpperCase(), call.origin()),
  join: (text, call) => joined(itemsOf(call.items[0], call.range), text, call),
  split: (text, call) => {
    if (call.items.length !== 1) throw notSimulated("split with a limit or without a separator", call.range);
    const parts = text.split(textOf(call.items[0], call));
    return list(
      parts.map((part, index) => primitive(part, call.origin(index))),
      call.origin(),
    );
  },
  format: (text, call) => {
    const pieces = text.split("{}");
    if (/[{}]/.test(pieces.join(""))) throw notSimulated("format with anything but {} in its text", call.range);
    return joined(
      pieces.flatMap((piece, index) => [...(index > 0 ? [call.items[index - 1] ?? NOTHING] : []), primitive(piece)]),
      "",
      call,
    );
  },
});

const DICTIONARY = byEachName<Method<Datum>>({
  items: entriesOf,
  keys: (self, call) => list(itemsOf(self, call.range), call.origin()),
  values: (self, call) => list([...recordOf(self, call.range).entries.values()], call.origin()),
});

/** A preview does not call the function while the value is unknown. */
export function applied(value: Value, call: Call, compute: (known: Datum) => Datum): Datum {
  if (isWhollyKnown(value)) return { kind: "output", value: toValue(compute(fromValue(value)), call) };
  const from = unknownsIn(value).flatMap(({ unknown }) => unknown.cause ?? []);
  return { kind: "output", value: unknownValue(DYNAMIC, { reason: "derived", range: call.range, from }) };
}

function bound<Self>(
  table: ReadonlyMap<string, Method<Self>>,
  self: Self,
  name: string,
  size: number,
): Datum | undefined {
  const method = table.get(name);
  return method && { kind: "function", call: (call) => (call.budget.spend(size), method(self, call)) };
}

/** Python spells outputs in snake case, and Pulumi in camel case. */
function outputAt(value: Value, key: string | number): Datum | undefined {
  const part =
    value.kind === "unknown"
      ? unknownValue(DYNAMIC, value.cause)
      : (partAt(value, key) ?? partAt(value, camelCase(String(key))));
  return part && { kind: "output", value: part };
}

export function memberOf(object: Datum, key: string | number, language: Call["language"]): Datum | undefined {
  const name = String(key);
  switch (object.kind) {
    case "module":
      return { kind: "module", path: [...object.path, name] };
    case "resource":
      return outputAt(object.outputs, key);
    case "output":
      if (key !== "apply") return outputAt(object.value, key);
      return {
        kind: "function",
        call: (call) => applied(object.value, call, (known) => callWith(call.items[0], [known], call)),
      };
    case "list":
      if (typeof key === "number") return language === "python" ? object.items.at(key) : object.items[key];
      return key === "length" ? primitive(object.items.length) : bound(LIST, object, name, object.items.length);
    case "record": {
      const entry = object.entries.get(name);
      if (language === "typescript") return entry ?? NOTHING;
      return entry ?? object.entries.get(camelCase(name)) ?? bound(DICTIONARY, object, name, object.entries.size);
    }
    case "primitive":
      if (typeof object.value !== "string") return undefined;
      return key === "length"
        ? primitive(object.value.length)
        : bound(TEXT, object.value, name, object.value.length >> 2);
    default:
      return undefined;
  }
}
