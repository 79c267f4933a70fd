import { checkLimit } from "../base/index.ts";
import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from "./build.ts";
import { formatNumber, parseNumber } from "./decimal.ts";
import { isRecord, isSequence, type Value } from "./value.ts";

/** The key of an object that stands for a number with more digits than a double has. */
const LONG_NUMBER = "\u0000number";
const MAY_LOSE_DIGITS = /[\d.]{16}|\d[eE][+-]?\d{3}/;
/** The same where a value can begin. An id such as `vpc-1e234` is no reason to read a large plan twice. */
const HOLDS_LONG_NUMBER = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

/** `JSON.parse`, except that `valueFromJson` can read numbers of any precision from its result. Throws as it does. */
export function parseJson(text: string): unknown {
  const plain: unknown = JSON.parse(text);
  if (!HOLDS_LONG_NUMBER.test(text)) return plain;
  return JSON.parse(
    text.replaceAll(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
      token.startsWith('"') || !MAY_LOSE_DIGITS.test(token) ? token : JSON.stringify({ [LONG_NUMBER]: token }),
    ),
  );
}

/** `JSON.stringify`, except that the long numbers of `parseJson` are written back with all their digits. */
export function printJson(json: unknown, indent?: number): string {
  return JSON.stringify(json, null, indent).replaceAll(/\{\s*"\\u0000number": ?"([\d.eE+-]+)"\s*\}/g, "$1");
}

/** As `jsondecode` reads it: arrays are tuples and objects are objects. Use `convert` to reach another type. */
export function valueFromJson(json: unknown, depth: number = 0): Value {
  checkLimit("nesting", depth);
  if (typeof json === "string")
    return stringValue(/[\uD800-\uDFFF]/.test(json) ? json.replaceAll(/\p{Surrogate}/gu, "\uFFFD") : json);
  if (typeof json === "boolean") return boolValue(json);
  if (typeof json === "number")
    return numberValue(Number.isSafeInteger(json) && json !== 0 ? json : parseNumber(String(json))!);
  if (typeof json !== "object" || json === null) return nullValue();
  if (Array.isArray(json)) return tupleValue(json.map((item) => valueFromJson(item, depth + 1)));
  const long = LONG_NUMBER in json ? parseNumber(String(json[LONG_NUMBER])) : undefined;
  if (long !== undefined) return numberValue(long);
  return objectValue(Object.entries(json).map(([key, entry]) => [key.normalize(), valueFromJson(entry, depth + 1)]));
}

/** A JSON string as Go writes it, with the characters that matter in HTML escaped. */
export function goJsonQuote(text: string): string {
  if (!/[^\w .,:/*-]/.test(text)) return `"${text}"`;
  return JSON.stringify(text).replaceAll(
    /[<>&\u2028\u2029]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** As `jsonencode` writes it. An unknown is written as null. */
export function valueToJson(value: Value): string {
  if (isSequence(value)) return `[${value.items.map(valueToJson).join(",")}]`;
  if (isRecord(value))
    return `{${[...value.entries].map(([key, entry]) => `${goJsonQuote(key)}:${valueToJson(entry)}`).join(",")}}`;
  if (value.kind === "string") return goJsonQuote(value.value);
  if (value.kind === "number") return formatNumber(value.value);
  return value.kind === "bool" ? String(value.value) : "null";
}
