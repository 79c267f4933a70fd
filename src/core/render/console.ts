import { goQuote } from "../base/index.ts";
import {
  formatNumber,
  hasMark,
  isCollectionType,
  isSensitive,
  typeName,
  type Type,
  type Value,
} from "../values/index.ts";
import { SENSITIVE, UNKNOWN } from "./notes.ts";

/** A value as `terraform console` prints it. Lines after the first begin with `indent`. */
export function formatValue(value: Value, indent: string = ""): string {
  if (value.kind === "unknown") return UNKNOWN;
  if (isSensitive(value)) return SENSITIVE;
  if (hasMark(value, "ephemeral")) return "(ephemeral value)";
  const inner = `${indent}  `;
  const enclosed = (open: string, rows: readonly string[], close: string): string => {
    const literal = rows.length > 0 ? `${open}\n${inner}${rows.join(`\n${inner}`)}\n${indent}${close}` : open + close;
    return isCollectionType(value.type) ? `to${value.kind}(${literal})` : literal;
  };
  switch (value.kind) {
    case "null":
      return formatNull(value.type);
    case "string":
      return formatString(value.value, indent);
    case "number":
      return formatNumber(value.value);
    case "bool":
      return String(value.value);
    case "map":
    case "object": {
      const rows = [...value.entries].map(
        ([key, entry]) => `${formatString(key, inner)} = ${formatValue(entry, inner)}`,
      );
      return enclosed("{", rows, "}");
    }
    default: {
      const rows = value.items.map((item) => `${formatValue(item, inner)},`);
      return enclosed("[", rows, "]");
    }
  }
}

function formatNull(type: Type): string {
  if (isCollectionType(type)) return `to${type.kind}(null) /* of ${typeName(type.element)} */`;
  if (type.kind === "tuple" || type.kind === "object") return `null /* ${type.kind} */`;
  return type.kind === "dynamic" ? "null" : `to${type.kind}(null)`;
}

function formatString(text: string, indent: string): string {
  if (!text.includes("\n")) return goQuote(text);
  const lines = text.split("\n");
  const taken = new Set(lines.map((line) => line.trim()));
  let end = "EOT";
  while (taken.has(end)) end += "_";
  return [`<<${indent ? "-" : ""}${end}`, ...lines, end].join(`\n${indent}`);
}
