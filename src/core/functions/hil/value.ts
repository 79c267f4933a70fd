import { capitalised, checkLimit } from "../../base/index.ts";
import { formatGeneral, formatNumber, numFromBigInt, numFromDouble, numberValue, STRING } from "../../values/index.ts";
import type { StringValue, Value } from "../../values/index.ts";

/**
 * What an interpolation works with: a bigint is a 64-bit int and a number is a float. Lists are tuples and maps are
 * objects, and they hold only strings, lists, maps and unknowns.
 */
export type HilValue = Value | bigint | number;

export type HilType = "string" | "int" | "float" | "bool" | "list" | "map" | "unknown";

/** Thrown with Terraform's own message by a function or a conversion that refuses its input. */
export class Refusal extends Error {
  /** Terraform would give an answer, and whyplan cannot. */
  unsupported = false;
}

export function typeOf(value: HilValue): HilType {
  if (typeof value !== "object") return typeof value === "bigint" ? "int" : "float";
  if (value.kind === "string" || value.kind === "bool" || value.kind === "unknown") return value.kind;
  return value.kind === "object" ? "map" : "list";
}

/** `TypeList`, as some messages spell it; the others say `type list`. */
export function typeName(type: HilType): string {
  return `Type${capitalised(type)}`;
}

/** Unlike later releases, these do not normalise Unicode. */
export function text(value: string): StringValue {
  checkLimit("stringSize", value.length);
  return { kind: "string", type: STRING, marks: undefined, origin: undefined, value };
}

export function asValue(value: HilValue): Value {
  if (typeof value === "object") return value;
  if (Number.isNaN(value)) return text("NaN");
  return numberValue(typeof value === "bigint" ? numFromBigInt(value) : numFromDouble(value));
}

/** As a float is written into a string. */
export function floatText(float: number): string {
  if (Number.isNaN(float)) return "NaN";
  return Object.is(float, -0) ? "-0" : formatGeneral(numFromDouble(float));
}

/** As a number or a bool is stored in a variable or a map: this is how `true` becomes "1". */
export function weakText(value: HilValue): Value {
  const stored = asValue(value);
  if (stored.kind === "bool") return { ...text(stored.value ? "1" : "0"), origin: stored.origin };
  return stored.kind === "number" ? { ...text(formatNumber(stored.value)), origin: stored.origin } : stored;
}

/** Go on amd64 turns whatever does not fit into the lowest int. */
export function truncate(float: number): bigint {
  return Math.abs(float) < 2 ** 63 ? BigInt(Math.trunc(float)) : -(2n ** 63n);
}
