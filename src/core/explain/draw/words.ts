import { goQuote, type Path } from "../../base/index.ts";
import { SENSITIVE, UNKNOWN } from "../../render/index.ts";
import { formatNumber, formatType, hasMark, isSensitive, type Type, type Value } from "../../values/index.ts";
import { isEmpty } from "../read/compare.ts";

const WIDTH = 64;
const FIELD_WIDTH = 40;

/** Long text loses its middle, since ids and ARNs differ at their ends. */
export function clip(text: string, width: number = WIDTH): string {
  if (text.length <= width) return text;
  const head = text.slice(0, Math.ceil(width / 2)).replace(/[\uD800-\uDBFF]$/, "");
  return `${head}…${text.slice(1 - Math.floor(width / 2)).replace(/^[\uDC00-\uDFFF]/, "")}`;
}

/** A value on one short line. An object leaves out its empty fields, and begins with those named in `first`. */
export function brief(
  value: Value,
  width: number = WIDTH,
  first: readonly string[] = [],
  hides?: (part: Value) => boolean,
): string {
  if (isSensitive(value) || hides?.(value)) return SENSITIVE;
  if (hasMark(value, "ephemeral")) return "(ephemeral value)";
  switch (value.kind) {
    case "unknown":
      return UNKNOWN;
    case "null":
      return "null";
    case "bool":
      return String(value.value);
    case "number":
      return clip(formatNumber(value.value), width);
    case "string":
      return goQuote(clip(value.value, width));
    case "list":
    case "set":
    case "tuple":
      return `[${fit(value.items, width, (item, room) => brief(item, room, [], hides))}]`;
    case "map":
    case "object": {
      const names = [...new Set([...first, ...value.entries.keys()])].filter((name) => value.entries.has(name));
      const filled = names.filter((name) => isWorthShowing(value.entries.get(name)!));
      const field = (name: string, room: number): string =>
        `${clip(name)} = ${brief(value.entries.get(name)!, Math.min(room, FIELD_WIDTH), [], hides)}`;
      return names.length === 0 ? "{}" : `{ ${fit(filled.length > 0 ? filled : names, width, field)} }`;
    }
  }
}

export function isWorthShowing(value: Value): boolean {
  if (value.kind === "number" || value.kind === "bool")
    return value.origin?.source === "configuration" || !isEmpty(value);
  return !isEmpty(value) && !(value.kind === "unknown" && value.origin?.source === "provider");
}

function fit<Part>(parts: readonly Part[], width: number, show: (part: Part, room: number) => string): string {
  if (width < 12 && parts.length > 0) return "…";
  let text = "";
  for (const part of parts) {
    const next = show(part, width - 8);
    if (text && text.length + next.length > width) return `${text}, …`;
    text += text ? `, ${next}` : next;
  }
  return text;
}

/** `a, b and c`; past `most`, `a, b, c and 7 more`. Only the entries that are listed are shown. */
export function listing<Element = string>(
  entries: readonly Element[],
  most: number = 4,
  show: (entry: Element) => string = String,
): string {
  const listed = entries.slice(0, entries.length > most ? most - 1 : most).map(show);
  const shown = entries.length > most ? [...listed, `${entries.length - listed.length} more`] : listed;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** With commas between the thousands. The first use of a locale takes 30 ms, and most counts need none. */
export function figure(count: number): string {
  return count < 1000 ? String(count) : count.toLocaleString("en-US");
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** For a position that counts from 0. */
export function ordinal(position: number): string {
  return ["first", "second", "third", "fourth", "fifth"][position] ?? `in place ${position + 1}`;
}

/** `set(string)`, but only `tuple` or `list(object)` where the whole type would be long. */
export function shortType(type: Type): string {
  if (type.kind === "tuple" || type.kind === "object") return type.kind;
  return "element" in type ? `${type.kind}(${shortType(type.element)})` : formatType(type);
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** The argument's own name: `cidr_blocks` for `ingress[0].cidr_blocks`. */
export function lastName(path: Path): string | undefined {
  return path.findLast((step) => typeof step === "string");
}

export type Words = readonly (string | false | undefined)[];

/** Joins the sentences that there are. */
export function sentences(words: Words): string {
  return words.filter(Boolean).join(" ");
}
