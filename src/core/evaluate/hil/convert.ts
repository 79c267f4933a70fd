import { goQuote } from "../../base/index.ts";
import { floatText, Refusal, text, truncate, typeOf, type HilType, type HilValue } from "../../functions/hil/index.ts";
import { boolValue } from "../../values/index.ts";

const TRUE = ["1", "t", "T", "true", "True", "TRUE"];
const FALSE = ["0", "f", "F", "false", "False", "FALSE"];

/** The silent conversions: between strings and the other primitives, and between ints and floats. */
export function converts(from: HilType, to: HilType): boolean {
  if (from === to) return true;
  if (from === "list" || from === "map" || to === "list" || to === "map") return false;
  return from === "string" || to === "string" || (from !== "bool" && to !== "bool");
}

/** Only between types of which `converts` holds. */
export function convertTo(value: HilValue, type: HilType): HilValue {
  if (typeOf(value) === type) return value;
  if (typeof value === "bigint") return type === "float" ? Number(value) : text(String(value));
  if (typeof value === "number") return type === "int" ? truncate(value) : text(floatText(value));
  if (value.kind === "bool") return text(String(value.value));
  const written = value.kind === "string" ? value.value : "";
  if (type === "int") return parseInteger(written) ?? refuse("Int", written);
  if (type === "float") return parseFloat(written) ?? refuse("Float", written);
  return TRUE.includes(written) || FALSE.includes(written)
    ? boolValue(TRUE.includes(written))
    : refuse("Bool", written);
}

function refuse(type: string, written: string): never {
  const reason = /^[+-]?[1-9]\d*$/.test(written) && type !== "Bool" ? "value out of range" : "invalid syntax";
  throw new Refusal(`__builtin_StringTo${type}: strconv.Parse${type}: parsing ${goQuote(written)}: ${reason}`);
}

/** A leading 0 means octal, so "010" is 8 and "08" is no number. */
export function parseInteger(written: string): bigint | undefined {
  const [, sign, digits] = /^([+-]?)(0[xX][\da-fA-F]{1,20}|0[0-7]{0,30}|[1-9]\d{0,20})$/.exec(written) ?? [];
  if (digits === undefined) return undefined;
  const integer = BigInt(digits.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

function parseFloat(written: string): number | undefined {
  if (/^[+-]?inf(?:inity)?$/i.test(written)) return written.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(written)) return Number.NaN;
  const isDecimal = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(written);
  return isDecimal && Number.isFinite(Number(written)) ? Number(written) : undefined;
}
