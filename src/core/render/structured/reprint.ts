import { Row } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { entriesIn, type Value } from "../../values/index.ts";
import { Sheet } from "../sheet.ts";
import { compareOwnAttributes } from "./compare-block.ts";
import { printAttribute } from "./print.ts";

/**
 * Makes the sheet of an `earlier` change that of a new one, by printing only the attributes that differ. False, and the
 * sheet is as it was, if more may differ than their own lines.
 */
export function reprint(sheet: Sheet, earlier: ResourceChange, change: ResourceChange): boolean {
  const { outline, release } = sheet;
  const names = new Set<string>();
  if (
    !outline ||
    !findTouched(earlier.before, change.before, names) ||
    !findTouched(earlier.after, change.after, names)
  )
    return false;
  const revisions: [position: number, lines: Sheet][] = [];
  for (const name of names) {
    const entries = compareOwnAttributes(change, release, name);
    const position = outline.keys.indexOf(name);
    // The edits of the attributes decide their alignment, the count of hidden ones, and the edit of the whole.
    if (!entries || entries[0]?.diff.edit !== outline.edits[position]) return false;
    if (!entries[0]) continue;
    const lines = new Sheet([], release, change.address);
    lines.symbols = sheet.symbols;
    printAttribute(lines, 1, entries[0], outline.width, outline.look);
    revisions.push([position, lines]);
  }
  for (const [position, lines] of revisions) sheet.replace(position, lines);
  return true;
}

/** False if the two cannot be compared member by member. */
function findTouched(earlier: Value, now: Value, names: Set<string>): boolean {
  if (earlier === now) return true;
  if (earlier.marks || now.marks) return false;
  if (earlier.kind === "null") return now.kind === "null";
  const [old, row] = [entriesIn(earlier), entriesIn(now)];
  if (!(old instanceof Row && row instanceof Row) || old.columns !== row.columns) return false;
  row.parts.forEach((part, place) => part !== old.parts[place] && names.add(row.columns.names[place]!));
  return true;
}
