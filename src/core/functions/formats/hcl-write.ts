import { checkLimit } from "../../base/index.ts";
import { isIdentifier } from "../../syntax/index.ts";
import { formatNumber, graphemes, isRecord, isSequence, type Value } from "../../values/index.ts";

const ESCAPES = new Map(
  Object.entries({ "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\", "${": "$${", "%{": "%%{" }),
);

function quote(text: string): string {
  const escaped = text.replaceAll(/["\\]|[$%]\{|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (part) => {
    const digits = part.codePointAt(0)!.toString(16);
    return ESCAPES.get(part) ?? (digits.length > 4 ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`);
  });
  return `"${escaped}"`;
}

/** A known value as `terraform fmt` would leave it: lists on one line, and objects a line to an attribute. */
export function writeExpression(value: Value, indent: string = ""): string {
  if (isSequence(value)) return checked(`[${value.items.map((item) => writeExpression(item, indent)).join(", ")}]`);
  if (isRecord(value))
    return value.entries.size === 0 ? "{}" : `{\n${writeAttributes(value.entries, `${indent}  `)}${indent}}`;
  if (value.kind === "string") return quote(value.value);
  return value.kind === "number" ? formatNumber(value.value) : value.kind === "bool" ? String(value.value) : "null";
}

/** The equals signs of neighbouring one-line attributes are lined up. */
export function writeAttributes(entries: ReadonlyMap<string, Value>, indent: string = ""): string {
  const runs: { name: string; text: string }[][] = [[]];
  for (const [key, value] of entries) {
    const attribute = { name: isIdentifier(key) ? key : quote(key), text: writeExpression(value, indent) };
    if (attribute.text.includes("\n")) runs.push([attribute], []);
    else runs.at(-1)!.push(attribute);
  }
  const lines = runs.flatMap((run) => {
    const widths = run.map(({ name }) => graphemes(name).length);
    const widest = widths.reduce((a, b) => Math.max(a, b), 0);
    checkLimit("stringSize", widest * run.length);
    return run.map(({ name, text }, at) => `${indent}${name}${" ".repeat(widest - widths[at]!)} = ${text}\n`);
  });
  return checked(lines.join(""));
}

function checked(text: string): string {
  checkLimit("stringSize", text.length);
  return text;
}
