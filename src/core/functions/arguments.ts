import {
  BOOL,
  boolValue,
  convertIn,
  DYNAMIC,
  isWhole,
  listType,
  STRING,
  stringValue,
  summaryOf,
  truncateToBigInt,
  type NumberValue,
  type StringValue,
  type Type,
  type Value,
} from "../values/index.ts";
import { builtin, param, refuse, type Builtin, type Caller, type Tolerance } from "./builtin.ts";

/** A list of any one type. */
export const LIST: Type = listType(DYNAMIC);

/** A whole number of any size. `blame` is the argument that an error points at, if any. */
export function bigWhole({ value }: NumberValue, what: string, blame?: number): bigint {
  return isWhole(value) ? truncateToBigInt(value) : refuse(`${what} must be a whole number`, blame);
}

/** A whole number that fits Go's `int`. Past 2^53 it is only approximate, which no size or position notices. */
export function whole(number: NumberValue, what: string, blame?: number): number {
  if (Number.isSafeInteger(number.value)) return (number.value as number) + 0;
  const integer = bigWhole(number, what, blame);
  return BigInt.asIntN(64, integer) === integer ? Number(integer) : refuse(`${what} is too large`, blame);
}

/** Converts to a type that unification picked. */
export function unifiedTo(type: Type, value: Value, { host, work }: Caller, blame?: number): Value {
  const converted = convertIn(host.release, value, type, work, true);
  return converted.ok ? converted.value : refuse(converted.message, blame);
}

/** Pays for visiting every part of these values. */
export function payFor(values: readonly Value[], { work }: Caller): void {
  for (const value of values) work.budget.spend(summaryOf(value).size);
}

/** A function from known strings to a string. */
export function textFunction(
  names: readonly string[],
  compute: (texts: readonly [string, string, string], caller: Caller) => string,
  ...takes: Tolerance[]
): Builtin {
  return builtin<StringValue[]>({
    params: names.map((name) => param(name, STRING, ...takes)),
    returns: STRING,
    run: (args, call) => stringValue(compute(args.map(({ value }) => value) as [string, string, string], call)),
  });
}

/** A question about two known strings. */
export function textTest(names: readonly [string, string], test: (text: string, part: string) => boolean): Builtin {
  return builtin<[StringValue, StringValue]>({
    params: names.map((name) => param(name, STRING)),
    returns: BOOL,
    run: ([text, part]) => boolValue(test(text.value, part.value)),
  });
}

export function isSequenceType({ kind }: Type): boolean {
  return kind === "list" || kind === "set" || kind === "tuple";
}

export function isOrderedType({ kind }: Type): boolean {
  return kind === "list" || kind === "tuple";
}

export function isRecordType({ kind }: Type): boolean {
  return kind === "map" || kind === "object";
}
