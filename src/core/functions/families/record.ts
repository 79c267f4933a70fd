import { append, compareText, goQuote, untraced } from "../../base/index.ts";
import {
  convert,
  DYNAMIC,
  isRecord,
  isSequence,
  isWhollyKnown,
  joinMarks,
  listType,
  listValue,
  mapType,
  mapValue,
  marksOf,
  objectType,
  objectValue,
  partTypes,
  sameType,
  STRING,
  stringValue,
  tupleType,
  tupleValue,
  unknownValue,
  withMarks,
  withOrigin,
  type Origin,
  type RecordValue,
  type SequenceValue,
  type Type,
  type Value,
} from "../../values/index.ts";
import { isOrderedType, isRecordType, payFor, unifiedTo } from "../arguments.ts";
import { builtin, param, refuse, type Builtin, type Caller, type Family } from "../builtin.ts";

const NO_ATTRIBUTES = objectType(new Map());
const GROUPS = mapType(listType(STRING));

/** An object's attributes with their types, in order. They are known even where the object is not. */
function attributesOf(type: Type): [string, Type][] {
  return type.kind === "object" ? [...type.attributes].toSorted(([a], [b]) => compareText(a, b)) : [];
}

function recordOf(type: Type, entries: Iterable<readonly [string, Value]>): Value {
  return type.kind === "map" ? mapValue(entries, type.element) : objectValue(entries);
}

/** `element(keys(m), count.index)` asks for the same keys in every instance. Keyed by the map's entries. */
const knownKeys = new WeakMap<object, Value>();

/** A key belongs to its map, and so has one identity whoever asks for it. */
function keysOf({ kind, entries, origin }: RecordValue, { work }: Caller): Value {
  const known = knownKeys.get(entries);
  if (known?.kind === (kind === "map" ? "list" : "tuple")) return known;
  work.budget.spend(entries.size * 20);
  const within = (...steps: string[]): Origin | undefined =>
    origin && { ...origin, path: [...(origin.path ?? []), ...steps] };
  const items = Array.from(entries.keys(), (name) => stringValue(name, within("key", name)));
  const keys = withOrigin(kind === "map" ? listValue(items, STRING) : tupleValue(items), within("key"));
  knownKeys.set(entries, keys);
  return keys;
}

function lookupType([map, key, fallback, extra]: readonly Value[], { work }: Caller): Type {
  const { type } = map!;
  if (extra) refuse("it takes two or three arguments");
  if (type.kind === "map") {
    const fits = !fallback || convert(fallback, type.element, untraced(work)).ok;
    return fits ? type.element : refuse("it must have the type of the map's elements", 2);
  }
  if (type.kind !== "object") return refuse("it must be a map or an object", 0);
  if (key?.kind !== "string") return DYNAMIC;
  return type.attributes.get(key.value) ?? fallback?.type ?? refuse(`it has no attribute ${goQuote(key.value)}`, 0);
}

/** Maps of one type give a map. Anything else gives an object. */
function mergeType(args: readonly Value[]): Type {
  for (const { type } of args) {
    if (type.kind === "dynamic") return DYNAMIC;
    if (!isRecordType(type)) refuse(`it takes only maps and objects, not a ${type.kind}`);
  }
  const [first = NO_ATTRIBUTES, ...others] = args.map(({ type }) => type);
  if (others.every((type) => sameType(type, first))) return first;
  // The type matters only while the result is unknown, and then only objects can tell it.
  if (!args.some(({ kind }) => kind === "unknown")) return DYNAMIC;
  if (args.some(({ kind, type }) => kind === "unknown" && type.kind === "map")) return DYNAMIC;
  const known = (arg: Value): [string, Type][] =>
    isRecord(arg)
      ? [...arg.entries].map(([key, { type }]) => [key, type])
      : arg.kind === "null"
        ? []
        : attributesOf(arg.type);
  return objectType(new Map(args.flatMap(known)));
}

function mergedEntries(args: readonly Value[], { work }: Caller): Map<string, Value> {
  const merged = new Map<string, Value>();
  for (const arg of args) {
    if (arg.kind === "null") continue;
    if (!isRecord(arg)) refuse(`it takes only maps and objects, not a ${arg.kind}`);
    work.budget.spend(arg.entries.size * 2);
    for (const [key, entry] of arg.entries) merged.set(key, entry);
  }
  return merged;
}

const MERGE = builtin({
  params: [],
  rest: param("maps", DYNAMIC, "null", "untyped", "marked"),
  returns: mergeType,
  run(args, call) {
    const maps = args.filter(isRecord);
    if (maps.length === 0 && attributesOf(call.type).length > 0) refuse("every argument is a null object");
    return withMarks(recordOf(call.type, mergedEntries(args, call)), marksOf(maps));
  },
});

const FIRST_MERGE: Builtin = {
  params: [],
  rest: param("maps", DYNAMIC, "untyped"),
  returns: DYNAMIC,
  run: (args, call) => (args.every(isWhollyKnown) ? objectValue(mergedEntries(args, call)) : unknownValue()),
};

function zipped(keys: SequenceValue, count: number): string[] {
  if (keys.items.length !== count) refuse(`there are ${keys.items.length} keys but ${count} values`);
  return keys.items.map((key, index) => (key.kind === "string" ? key.value : refuse(`key ${index} is null`)));
}

function zipmapType([keys, values]: readonly Value[]): Type {
  const { type } = values!;
  if (!isOrderedType(type)) refuse("the values must be a list or a tuple");
  if (type.kind === "list") return mapType(type.element);
  if (!isSequence(keys!) || !isWhollyKnown(keys)) return DYNAMIC;
  const types = partTypes(type);
  return objectType(new Map(zipped(keys, types.length).map((key, index) => [key, types[index]!])));
}

export const RECORDS: Family = {
  keys: builtin<[Value]>({
    params: [param("inputMap", DYNAMIC, "unknown", "marked")],
    returns: ([map]) => (isRecordType(map!.type) ? listType(STRING) : refuse("it must be a map or an object", 0)),
    run([map], call) {
      if (isRecord(map)) return withMarks(keysOf(map, call), map.marks);
      const keys = attributesOf(map.type).map(([name]) => stringValue(name));
      return withMarks(map.type.kind === "object" ? tupleValue(keys) : unknownValue(call.type), map.marks);
    },
  }),
  values: builtin<[RecordValue]>({
    params: [param("mapping", DYNAMIC, "marked")],
    returns([map]) {
      const { type } = map!;
      if (!isRecordType(type)) refuse("it takes a map or an object");
      return type.kind === "map" ? listType(type.element) : tupleType(attributesOf(type).map(([, each]) => each));
    },
    run([{ entries, marks }], { type, work }) {
      const items = [...entries.values()];
      work.budget.spend(items.length);
      return withMarks(type.kind === "list" ? listValue(items, type.element) : tupleValue(items), marks);
    },
  }),
  lookup: builtin<[Value, Value, ...Value[]]>({
    params: [param("inputMap", DYNAMIC, "unknown", "marked"), param("key", STRING, "unknown", "marked")],
    rest: param("default", DYNAMIC, "null", "unknown", "untyped", "marked"),
    returns: lookupType,
    maybeNull: true,
    run([map, key, fallback], call) {
      const { release } = call.host;
      const marks = marksOf([map, key]);
      if (!isRecord(map) || key.kind !== "string") {
        return withMarks(unknownValue(call.type), marks && release.does("unknownResultsKeepMarks") ? marks : undefined);
      }
      if (!isWhollyKnown(map) && !release.does("lookupInPartlyKnown")) return withMarks(unknownValue(call.type), marks);
      const found = map.entries.get(key.value) ?? (fallback && unifiedTo(call.type, fallback, call));
      return withMarks(found ?? refuse(`the map has no key ${goQuote(key.value)}`), marks);
    },
  }),
  merge: (release) => (release.does("typedMerge") ? MERGE : FIRST_MERGE),
  zipmap: builtin<[SequenceValue, SequenceValue]>({
    params: [param("keys", listType(STRING), "marked"), param("values", DYNAMIC, "marked")],
    returns: zipmapType,
    run([keys, values], { type, work }) {
      const marks = marksOf([keys, values]);
      if (!isWhollyKnown(keys)) return withMarks(unknownValue(type), marks);
      work.budget.spend(keys.items.length * 4);
      const entries = zipped(keys, values.items.length).map((key, index) => [key, values.items[index]!] as const);
      return withMarks(recordOf(type, entries), joinMarks(marks, marksOf(keys.items)));
    },
  }),
  transpose: builtin<[RecordValue]>({
    params: [param("values", GROUPS)],
    returns: GROUPS,
    run([map], call) {
      if (!isWhollyKnown(map)) return unknownValue(GROUPS);
      payFor([map], call);
      const groups = new Map<string, Value[]>();
      for (const [key, list] of map.entries) {
        for (const item of isSequence(list) ? list.items : refuse("a list in the map is null")) {
          const name = item.kind === "string" ? item.value : refuse("a list in the map holds null");
          append(groups, name, stringValue(key));
        }
      }
      return mapValue(
        [...groups].map(([name, keys]) => [name, listValue(keys)]),
        GROUPS.element,
      );
    },
  }),
};
