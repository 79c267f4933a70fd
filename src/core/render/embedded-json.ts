import { checkLimit, remembering } from "../base/index.ts";
import {
  numberValue,
  objectValue,
  parseNumber,
  stringValue,
  tupleValue,
  valueFromJson,
  type NumberValue,
  type Value,
} from "../values/index.ts";

/** A number in a string's JSON text. From 1.7.4 a plan prints it as it is written: `1.0` is not `1`. */
export interface WrittenNumber extends NumberValue {
  readonly written: string;
}

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const SCALAR = new RegExp(String.raw`${STRING}|-?\d[\d.eE+-]*`, "g");
/** A string that is never closed runs to the end, so that it is read only once. */
const BRACKET = new RegExp(String.raw`${STRING}?|[[\]{}]`, "g");

/** The value of a string that is JSON; undefined for any other string. */
export const readJson: (text: string) => Value | undefined = remembering((text) => {
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  // Numbers travel through the parser as strings, and a first letter tells them from real ones.
  const tagged = text.replaceAll(SCALAR, (token) => (token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`));
  return untag(JSON.parse(tagged), 0);
});

function untag(json: unknown, depth: number): Value {
  checkLimit("nesting", depth);
  if (Array.isArray(json)) return tupleValue(json.map((item) => untag(item, depth + 1)));
  if (typeof json === "string") return json.startsWith("s") ? stringValue(json.slice(1)) : writtenNumber(json.slice(1));
  if (typeof json !== "object" || json === null) return valueFromJson(json);
  return objectValue(Object.entries(json).map(([key, entry]) => [key.slice(1), untag(entry, depth + 1)]));
}

function writtenNumber(written: string): WrittenNumber {
  return { ...numberValue(parseNumber(written) ?? 0), written };
}

/** The text up to the bracket that closes its first one. */
export function firstBracketed(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(BRACKET)) {
    if (token === "[" || token === "{") depth++;
    else if (token.length === 1 && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
