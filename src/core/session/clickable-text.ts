import type { Plan } from "../plans/index.ts";
import { ADDRESS } from "../plans/text/address.ts";
import type { Line, Span } from "../render/index.ts";
import { partAt } from "../values/index.ts";

const HEADING = new RegExp(String.raw`^\s*(?:#|-/\+|<=|[-+~]) (?:\S+ has moved to )?(${ADDRESS})`, "u");
const ROW = /^(\s*)(-\/\+|\+\/-|<=|[-+~!](?= ))?(\s*)([\w-]*)/;
const STYLES = new Map<string, Span["style"]>([
  ["+", "create"],
  ["-", "delete"],
  ["~", "update"],
  ["!", "update"],
  ["<=", "read"],
  ["-/+", "replace"],
  ["+/-", "replace"],
]);

/** A plan's own text, with each line tied to its resource and to the attribute or block of it that it lies in. */
export function clickableLines(rows: readonly string[], plan: Plan): Line[] {
  const changes = new Map(plan.resources.map((change) => [change.address, change]));
  let change = changes.get("");
  let name: string | undefined;
  /** Where the names of the resource's own attributes begin. */
  let column: number | undefined;
  return rows.map((row): Line => {
    const named = changes.get(HEADING.exec(row)?.[1] ?? "\n");
    if (named || /^\s*(?:Plan: |Changes to Outputs)/.test(row)) [change, name, column] = [named, undefined, undefined];
    const [, indent = "", sign = "", gap = "", word = ""] = ROW.exec(row)!;
    const start = indent.length + sign.length + gap.length;
    const isMember =
      change && start <= (column ?? start) && (partAt(change.before, word) ?? partAt(change.after, word));
    if (isMember && !/^\w+ "[^"]*" "/.test(row.slice(start))) [name, column] = [word, start];
    else if (start < (column ?? 0) || (start === column && row[start] === "#")) name = undefined;
    const pieces = row.slice(indent.length + sign.length).split(/(\(known after apply\)|# forces replacement)/);
    const spans: Span[] = [
      { text: indent },
      { text: sign, style: STYLES.get(sign) },
      ...pieces.map((text, index): Span => ({
        text,
        style: index % 2 === 0 ? named && "heading" : text.startsWith("#") ? "replace" : "unknown",
      })),
    ];
    const line = { spans: spans.filter(({ text }) => text !== "") };
    return change && row.trim() ? { ...line, address: change.address, path: name === undefined ? [] : [name] } : line;
  });
}
