import { checkLimit, type Budget, type Range } from "../../../base/index.ts";
import {
  boolValue,
  isRecord,
  isSequence,
  nullValue,
  numberValue,
  numFromDouble,
  numToDouble,
  objectValue,
  partAt,
  stringValue,
  tupleValue,
  withOrigin,
  type Origin,
  type Value,
} from "../../../values/index.ts";
import type { Primitive, Program } from "./tree.ts";

/** What an expression of a program comes to. */
export type Datum =
  | { readonly kind: "primitive"; readonly value: Primitive; readonly origin?: Origin }
  | { readonly kind: "list"; readonly items: Datum[]; readonly origin?: Origin }
  /** Entries keep their written order. `places` holds where each value is given. */
  | {
      readonly kind: "record";
      readonly entries: Map<string, Datum>;
      readonly places?: ReadonlyMap<string, Range>;
      readonly origin?: Origin;
    }
  /** Pulumi's `Output`: a value that the program can only pass on or `apply` a function to. */
  | { readonly kind: "output"; readonly value: Value }
  | { readonly kind: "resource"; readonly outputs: Value }
  | { readonly kind: "function"; readonly call: (call: Call) => Datum }
  | { readonly kind: "module"; readonly path: readonly string[] };

export type ListDatum = Extract<Datum, { kind: "list" }>;
export type RecordDatum = Extract<Datum, { kind: "record" }>;

export interface Call {
  readonly items: readonly Datum[];
  /** Python's keyword arguments. */
  readonly keywords: RecordDatum;
  readonly range: Range;
  /** The origin of what the call makes; `index` tells its elements apart. */
  readonly origin: (index?: number) => Origin;
  readonly language: Program["language"];
  readonly budget: Budget;
}

/** Stops the statement that it is thrown in. */
export class NotSimulated extends Error {
  readonly range: Range;

  constructor(message: string, range: Range) {
    super(message);
    this.range = range;
  }
}

export function notSimulated(what: string, range: Range): NotSimulated {
  return new NotSimulated(`whyplan does not simulate ${what}.`, range);
}

/** JavaScript's `undefined`. It passes for null, except where it is turned into text. */
export const NOTHING: Datum = { kind: "primitive", value: null };

export function primitive(value: Primitive, origin?: Origin): Datum {
  if (typeof value === "string") checkLimit("stringSize", value.length);
  return { kind: "primitive", value, origin };
}

export function list(items: Datum[], origin?: Origin): Datum {
  checkLimit("collectionSize", items.length);
  return { kind: "list", items, origin };
}

export function isNothing(datum: Datum | undefined): boolean {
  return datum === undefined || (datum.kind === "primitive" && datum.value === null);
}

function refusal(datum: Datum | undefined, wanted: string, range: Range): NotSimulated {
  if (datum?.kind === "module") return notSimulated(datum.path.join("."), range);
  if (datum?.kind !== "output") return new NotSimulated(`This needs ${wanted}.`, range);
  return new NotSimulated(
    `This needs ${wanted}, and Pulumi gives an output's value only to apply, interpolate or concat.`,
    range,
  );
}

export function primitiveOf(datum: Datum | undefined, range: Range): Primitive {
  if (datum?.kind !== "primitive") throw refusal(datum, "a string, a number or a boolean", range);
  return datum.value;
}

export function numberOf(datum: Datum | undefined, range: Range): number {
  if (datum?.kind !== "primitive" || typeof datum.value !== "number") throw refusal(datum, "a number", range);
  return datum.value;
}

export function textOf(datum: Datum | undefined, { language, range }: Pick<Call, "language" | "range">): string {
  const value = primitiveOf(datum, range);
  if (language !== "python" && datum === NOTHING) return "undefined";
  if (language !== "python" || typeof value === "string" || typeof value === "number") return String(value);
  return value === null ? "None" : value ? "True" : "False";
}

/** What a loop goes through: a list's items, or in Python a record's keys. */
export function itemsOf(datum: Datum | undefined, range: Range): Datum[] {
  if (datum?.kind === "record") return [...datum.entries.keys()].map((key) => primitive(key, datum.origin));
  if (datum?.kind !== "list") throw refusal(datum, "a list", range);
  return datum.items;
}

export function recordOf(datum: Datum | undefined, range: Range): RecordDatum {
  if (isNothing(datum)) return { kind: "record", entries: new Map() };
  if (datum?.kind !== "record") throw refusal(datum, "an object", range);
  return datum;
}

export function isTrue(datum: Datum, { language, range }: Pick<Call, "language" | "range">): boolean {
  if (datum.kind === "output" || datum.kind === "module") throw refusal(datum, "a known value", range);
  if (datum.kind === "primitive") return Boolean(datum.value);
  const size = datum.kind === "list" ? datum.items.length : datum.kind === "record" ? datum.entries.size : 1;
  return language !== "python" || size > 0;
}

/** As an input of a resource. Outputs give up their values, and a resource stands for its id. */
export function toValue(datum: Datum, call: Pick<Call, "range" | "budget">, depth: number = 0): Value {
  checkLimit("nesting", depth);
  call.budget.spend(50);
  switch (datum.kind) {
    case "primitive":
      return withOrigin(primitiveValue(datum.value, call.range), datum.origin);
    case "list":
      return withOrigin(tupleValue(datum.items.map((item) => toValue(item, call, depth + 1))), datum.origin);
    case "record":
      return withOrigin(
        objectValue([...datum.entries].map(([key, entry]) => [key, toValue(entry, call, depth + 1)])),
        datum.origin,
      );
    case "output":
      return datum.value;
    case "resource":
      return partAt(datum.outputs, "id") ?? nullValue();
    default:
      throw datum.kind === "module"
        ? refusal(datum, "a value", call.range)
        : notSimulated("a function as a value", call.range);
  }
}

function primitiveValue(value: Primitive, range: Range): Value {
  if (value === null) return nullValue();
  if (typeof value === "number" && !Number.isFinite(value))
    throw new NotSimulated(`${value} is no input of a resource.`, range);
  return typeof value === "string"
    ? stringValue(value)
    : typeof value === "number"
      ? numberValue(numFromDouble(value))
      : boolValue(value);
}

/** A known value, as the function given to `apply` sees it. */
export function fromValue(value: Value): Datum {
  const { origin } = value;
  if (isSequence(value)) return { kind: "list", items: value.items.map(fromValue), origin };
  if (isRecord(value))
    return {
      kind: "record",
      entries: new Map([...value.entries].map(([key, entry]) => [key, fromValue(entry)])),
      origin,
    };
  return primitive(value.kind === "number" ? numToDouble(value.value) : "value" in value ? value.value : null, origin);
}
