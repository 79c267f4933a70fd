import { append, byteLength, checkLimit, compareText, goQuote } from "../../base/index.ts";
import { objectValue, tupleValue, type StringValue, type Value } from "../../values/index.ts";
import { define, refuse, type HilFunction } from "./define.ts";
import { goTypeOf, printValue } from "./printf.ts";
import { text, typeName, typeOf, weakText, type HilValue } from "./value.ts";

/** `complaint` ends where the type of the element that is no string follows. */
export function strings(list: Iterable<Value>, complaint: string): StringValue[] {
  return [...list].map((item) => (item.kind === "string" ? item : refuse(`${complaint} type ${typeOf(item)}`)));
}

function positionOf(list: readonly Value[], wanted: string): number {
  return list.findIndex((item) => item.kind === "string" && item.value === wanted);
}

/** The first element whose type is not that of the first. */
function misfit(list: readonly HilValue[]): number {
  return list.findIndex((item) => typeOf(item) !== typeOf(list[0]!));
}

function flatten(list: readonly Value[]): Value[] {
  return list.flatMap((item) => (item.kind === "tuple" ? flatten(item.items) : [item]));
}

const list = define({ takes: [], rest: "any", returns: "list" }, (args) => {
  const items = args.map((item, index) =>
    typeof item === "object" && item.kind !== "bool"
      ? item
      : refuse(`unexpected type ${goTypeOf(item)} for argument ${index} in list`),
  );
  const odd = misfit(items);
  return odd === -1 ? items : refuse(`unexpected type ${typeName(typeOf(items[odd]!))} for argument ${odd} in list`);
});

const map = define({ takes: [], rest: "any", returns: "map" }, (args) => {
  if (args.length % 2 !== 0) refuse(`requires an even number of arguments, got ${args.length}`);
  const entries = new Map<string, Value>();
  for (let at = 0; at < args.length; at += 2) {
    const [key, given] = [args[at]!, weakText(args[at + 1]!)];
    if (typeof key !== "object" || key.kind !== "string")
      refuse(`argument ${at + 1} represents a key, so it must be a string`);
    // The loose decoding that stores the value takes an empty list for an empty map.
    const value = given.kind === "tuple" && given.items.length === 0 ? objectValue([]) : given;
    const [first = value] = entries.values();
    if (first.kind !== value.kind)
      refuse(`all map values must have the same type, got type ${typeOf(first)} then type ${typeOf(value)}`);
    if (entries.has(key.value)) refuse(`argument ${at + 1} is a duplicate key: ${goQuote(key.value)}`);
    entries.set(key.value, value);
  }
  return entries;
});

const element = define({ takes: ["list", "string"], returns: "string" }, ([items, index]) => {
  if (items.length === 0) refuse("element() may not be used with an empty list");
  if (!/^(?:\+?\d{1,18}|-0+)$/.test(index)) refuse(`invalid number for index, got ${index}`);
  const item = items[Number(BigInt(index) % BigInt(items.length))]!;
  return strings([item], "element() may only be used with flat lists, this list contains elements of")[0]!;
});

const lookup = define(
  { takes: ["map", "string"], rest: "string", returns: "string" },
  ([entries, key, ...fallback]) => {
    if (fallback.length > 1) refuse("lookup() takes no more than three arguments");
    const entry = entries.get(key);
    if (!entry) return fallback[0] ?? refuse(`lookup failed to find '${key}'`);
    return strings([entry], "lookup() may only be used with flat maps, this map contains elements of")[0]!;
  },
);

const matchkeys = define({ takes: ["list", "list", "list"], returns: "list" }, ([values, keys, wanted], { work }) => {
  if (keys.length !== values.length) refuse("length of keys and values should be equal");
  work.budget.spend(keys.length * wanted.length);
  const same = (a: Value, b: Value): boolean => {
    if (a.kind !== b.kind) refuse(`won't compare items of different types type ${typeOf(a)} and type ${typeOf(b)}`);
    const [left, right] = strings([a, b], "can't compare items of");
    return left!.value === right!.value;
  };
  return values.filter((_, index) => wanted.some((candidate) => same(keys[index]!, candidate)));
});

const transpose = define({ takes: ["map"], returns: "map" }, ([entries]) => {
  const holders = new Map<string, Value[]>();
  for (const [key, entry] of entries) {
    for (const item of entry.kind === "tuple" ? entry.items : refuse("transpose requires a map of lists of strings")) {
      if (item.kind !== "string") refuse("transpose requires the given map values to be lists of strings");
      append(holders, item.value, text(key));
    }
  }
  return new Map([...holders].map(([key, items]) => [key, tupleValue(items)]));
});

export const COLLECTION_FUNCTIONS: Record<string, HilFunction> = {
  list,
  map,
  element,
  lookup,
  matchkeys,
  transpose,
  chunklist: define({ takes: ["list", "int"], returns: "list" }, ([items, wanted]) => {
    if (wanted < 0n) refuse("The size argument must be positive");
    const size = Number(wanted);
    if (size === 0) return [tupleValue(items)];
    return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
      tupleValue(items.slice(at * size, (at + 1) * size)),
    );
  }),
  coalescelist: define({ takes: ["list"], rest: "list", returns: "list" }, (lists) =>
    lists.length < 2 ? refuse("must provide at least two arguments") : (lists.find((items) => items.length > 0) ?? []),
  ),
  compact: define({ takes: ["list"], returns: "list" }, ([items]) =>
    strings(items, "compact() may only be used with flat lists, this list contains elements of").filter(
      ({ value }) => value !== "",
    ),
  ),
  concat: define({ takes: ["list"], rest: "list", returns: "list" }, (lists) => {
    checkLimit(
      "collectionSize",
      lists.reduce((sum, items) => sum + items.length, 0),
    );
    const items = lists.flat();
    const odd = items[misfit(items)];
    return odd ? refuse(`unexpected type ${typeOf(odd)} in list of type ${typeOf(items[0]!)}`) : items;
  }),
  contains: define({ takes: ["list", "string"], returns: "bool" }, ([items, wanted]) => positionOf(items, wanted) >= 0),
  distinct: define({ takes: ["list"], rest: "list", returns: "list" }, ([items, extra]) => {
    if (extra) refuse("accepts only one argument.");
    const seen = new Set<string>();
    const all = strings(items, "only works for flat lists, this list contains elements of");
    return all.filter(({ value }) => !seen.has(value) && seen.add(value));
  }),
  flatten: define({ takes: ["list"], returns: "list" }, ([items]) => flatten(items)),
  index: define({ takes: ["list", "string"], returns: "int" }, ([items, wanted]) => {
    const position = positionOf(items, wanted);
    return position >= 0
      ? BigInt(position)
      : refuse(`Could not find '${wanted}' in '${printValue(tupleValue(items))}'`);
  }),
  keys: define({ takes: ["map"], returns: "list" }, ([entries]) => [...entries.keys()].map(text)),
  length: define({ takes: ["any"], returns: "int" }, ([subject]) => {
    if (typeof subject === "object" && subject.kind === "string") return BigInt(byteLength(subject.value));
    if (typeof subject === "object" && subject.kind === "tuple") return BigInt(subject.items.length);
    if (typeof subject === "object" && subject.kind === "object") return BigInt(subject.entries.size);
    return refuse("arguments to length() must be a string, list, or map");
  }),
  merge: define(
    { takes: ["map"], rest: "map", returns: "map" },
    (maps) => new Map(maps.flatMap((entries) => [...entries])),
  ),
  slice: define({ takes: ["list", "int", "int"], returns: "list" }, ([items, from, to]) => {
    if (from < 0n) refuse("from index must be >= 0");
    if (to > items.length) refuse("to index must be <= length of the input list");
    return from > to ? refuse("from index must be <= to index") : items.slice(Number(from), Number(to));
  }),
  sort: define({ takes: ["list"], returns: "list" }, ([items]) =>
    items
      .map((item, index) =>
        item.kind === "string"
          ? item
          : refuse(`sort() may only be used with lists of strings - ${typeName(typeOf(item))} at index ${index}`),
      )
      .sort((a, b) => compareText(a.value, b.value)),
  ),
  values: define({ takes: ["map"], returns: "list" }, ([entries]) =>
    [...entries].map(([key, entry]) =>
      entry.kind === "string"
        ? entry
        : refuse(`values(): ${goQuote(key)} has element with bad type ${typeName(typeOf(entry))}`),
    ),
  ),
  zipmap: define({ takes: ["list", "list"], returns: "map" }, ([keys, values]) => {
    if (keys.length !== values.length)
      refuse(`count of keys (${keys.length}) does not match count of values (${values.length})`);
    const nameOf = (key: Value, index: number): string =>
      key.kind === "string"
        ? key.value
        : refuse(`keys must be strings. value at position ${index} is type ${typeOf(key)}`);
    return new Map(keys.map((key, index) => [nameOf(key, index), values[index]!]));
  }),
};
