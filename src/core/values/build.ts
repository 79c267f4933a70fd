import { checkLimit, compareText, Row } from "../base/index.ts";
import type { Num } from "./number.ts";
import type { Cause, Origin } from "./provenance.ts";
import {
  BOOL,
  DYNAMIC,
  listType,
  mapType,
  NUMBER,
  objectType,
  STRING,
  tupleType,
  type ObjectType,
  type Type,
} from "./type.ts";
import type {
  BoolValue,
  NullValue,
  NumberValue,
  RecordValue,
  Refinement,
  SequenceValue,
  StringValue,
  UnknownValue,
  Value,
} from "./value.ts";

export function nullValue(type: Type = DYNAMIC): NullValue {
  return { kind: "null", type, marks: undefined, origin: undefined, cause: undefined, refinement: undefined };
}

export function unknownValue(type: Type = DYNAMIC, cause?: Cause, refinement?: Refinement): UnknownValue {
  return { kind: "unknown", type, marks: undefined, origin: undefined, cause, refinement };
}

/** Nothing below the combining accents changes when it is composed, and looking for them is much the quicker. */
const MAY_COMPOSE = /[\u0300-\uFFFF]/;

/** Terraform keeps every string in Unicode's composed form. */
export function stringValue(text: string, origin?: Origin): StringValue {
  checkLimit("stringSize", text.length);
  return {
    kind: "string",
    type: STRING,
    marks: undefined,
    origin,
    value: MAY_COMPOSE.test(text) ? text.normalize() : text,
    precision: undefined,
  };
}

/** A plain `number` must be a safe integer or an infinity: pass any other through `numFromDouble`. */
export function numberValue(value: Num, origin?: Origin): NumberValue {
  return { kind: "number", type: NUMBER, marks: undefined, origin, value, precision: undefined };
}

/** A length or a position. Go makes these with 64 bits, so that one divided by another has fewer digits. */
export function countValue(count: number, origin?: Origin): NumberValue {
  return { kind: "number", type: NUMBER, marks: undefined, origin, value: count, precision: 64 };
}

export function boolValue(value: boolean, origin?: Origin): BoolValue {
  return { kind: "bool", type: BOOL, marks: undefined, origin, value, precision: undefined };
}

/** The type that these elements share. Those whose type is not known yet fit any. */
export function elementTypeOf(elements: Iterable<Value>, ifNone: Type = DYNAMIC): Type {
  for (const element of elements) if (element.type.kind !== "dynamic") return element.type;
  return ifNone;
}

/** The items must share one type. An empty list needs it given. */
export function listValue(items: readonly Value[], element: Type = elementTypeOf(items)): SequenceValue {
  checkLimit("collectionSize", items.length);
  return sequence("list", listType(element), items);
}

export function tupleValue(items: readonly Value[]): SequenceValue {
  checkLimit("collectionSize", items.length);
  return sequence("tuple", tupleType(items.map((item) => item.type)), items);
}

/** The values must share one type. An empty map needs it given. Of two equal keys the later wins. */
export function mapValue(entries: Iterable<readonly [string, Value]>, element?: Type): RecordValue {
  const sorted = inKeyOrder(entries);
  return recordValue("map", mapType(element ?? elementTypeOf(sorted.values())), sorted);
}

/** Passing `type`, where it is already known to be exact, saves building it. */
export function objectValue(entries: Iterable<readonly [string, Value]>, type?: ObjectType): RecordValue {
  const sorted = inKeyOrder(entries);
  if (type) return recordValue("object", type, sorted);
  const attributes = new Map<string, Type>();
  sorted.forEach((value, name) => attributes.set(name, value.type));
  return recordValue("object", objectType(attributes), sorted);
}

function sequence(kind: SequenceValue["kind"], type: Type, items: readonly Value[]): SequenceValue {
  return { kind, type, marks: undefined, origin: undefined, items };
}

/** Nothing is checked: the entries must be in key order, and `type` must be theirs. */
export function recordValue(kind: RecordValue["kind"], type: Type, entries: RecordValue["entries"]): RecordValue {
  return { kind, type, marks: undefined, origin: undefined, entries };
}

/** A map that is already in order is kept, not copied: its giver must not change it afterwards. */
function inKeyOrder(entries: Iterable<readonly [string, Value]>): ReadonlyMap<string, Value> {
  const map: ReadonlyMap<string, Value> = entries instanceof Map || entries instanceof Row ? entries : new Map(entries);
  checkLimit("collectionSize", map.size);
  let previous = "";
  for (const key of map.keys()) {
    if (compareText(previous, key) > 0) return new Map([...map].sort(([a], [b]) => compareText(a, b)));
    previous = key;
  }
  return map;
}
