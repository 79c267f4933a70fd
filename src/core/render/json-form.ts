import {
  formatNumber,
  goJsonQuote,
  isRecord,
  isSensitive,
  isSequence,
  type NumberValue,
  type Type,
  type Value,
} from "../values/index.ts";

// A JSON plan spreads each value over three trees: what is known, what is unknown and what is sensitive.

export interface JsonStyle {
  readonly number?: (value: NumberValue) => string;
  /** Only a list keeps a null in the place of an unknown element. */
  readonly dropsUnknownElements?: boolean;
}

/** JSON text without the unknown entries, and with null for an unknown element. */
export function knownJson(value: Value, style: JsonStyle = {}): string {
  if (isSequence(value)) {
    const drops = style.dropsUnknownElements && value.kind !== "list";
    const items = drops ? value.items.filter((item) => item.kind !== "unknown") : value.items;
    return `[${items.map((item) => knownJson(item, style)).join(",")}]`;
  }
  if (isRecord(value)) return recordJson(value.entries, (entry) => entry.kind !== "unknown" && knownJson(entry, style));
  if (value.kind === "string") return goJsonQuote(value.value);
  if (value.kind === "number") return style.number?.(value) ?? formatNumber(value.value);
  return value.kind === "bool" ? String(value.value) : "null";
}

export function unknownJson(value: Value): string {
  return value.kind === "unknown" ? "true" : flagsJson(value, unknownJson);
}

export function sensitiveJson(value: Value): string {
  if (isSensitive(value)) return "true";
  return value.kind === "unknown" ? emptyJson(value.type) : flagsJson(value, sensitiveJson);
}

function flagsJson(value: Value, flags: (part: Value) => string): string {
  if (isSequence(value)) return `[${value.items.map(flags).join(",")}]`;
  if (!isRecord(value)) return "false";
  return recordJson(value.entries, (entry) => {
    const json = flags(entry);
    return json !== "false" && json;
  });
}

function emptyJson({ kind }: Type): string {
  if (kind === "map" || kind === "object") return "{}";
  return kind === "list" || kind === "set" || kind === "tuple" ? "[]" : "false";
}

/** An object of the entries for which `write` gives JSON text. */
export function recordJson<Entry>(
  entries: Iterable<readonly [string, Entry]>,
  write: (entry: Entry) => string | false | undefined,
): string {
  const fields: string[] = [];
  for (const [key, entry] of entries) {
    const json = write(entry);
    if (json) fields.push(`${goJsonQuote(key)}:${json}`);
  }
  return `{${fields.join(",")}}`;
}
