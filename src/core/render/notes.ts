import { byteLength, goQuote } from "../base/index.ts";
import { isIdentifier } from "../syntax/index.ts";
import type { Pair } from "./pair.ts";
import { spaces, type Sheet } from "./sheet.ts";

// The remarks and labels that the renderers of all eras share.

export const UNKNOWN = "(known after apply)";
export const SENSITIVE = "(sensitive value)";

/** These are printed even when unchanged, since they tell a reader which object this is. */
export function identifies(name: string): boolean {
  return name === "id" || name === "name" || name === "tags";
}

export function attributeLabel(name: string): string {
  return /^[a-z_]\w*$/i.test(name) || isIdentifier(name) ? name : goQuote(name);
}

/** Terraform aligns by bytes, not by characters. */
export function widest(labels: readonly string[]): number {
  return labels.reduce((width, label) => Math.max(width, byteLength(label)), 0);
}

const EQUALS: string[] = [];

/** What follows a label that is `padding` short of the widest. */
export function equalsAfter(padding: number): string {
  return (EQUALS[Math.max(0, padding)] ??= `${spaces(padding)} = `);
}

export function noteForced(sheet: Sheet, forced: boolean): void {
  if (forced) sheet.write(" # forces replacement", "replace");
}

export function noteHidden(sheet: Sheet, depth: number, count: number, noun: "attribute" | "element" | "block"): void {
  if (count > 0)
    sheet.row(depth, "keep").write(`# (${count} unchanged ${noun}${count === 1 ? "" : "s"} hidden)`, "muted");
}

/** Prints the changed elements of a list and one neighbour on each side, and counts the rest. */
export function inContext<Item>(
  sheet: Sheet,
  depth: number,
  items: readonly Item[],
  isShown: (item: Item) => boolean,
  print: (item: Item) => void,
): void {
  const shown = items.map(isShown);
  let hidden = 0;
  for (const [index, item] of items.entries()) {
    if (shown[index - 1] || shown[index] || shown[index + 1]) {
      noteHidden(sheet, depth, hidden, "element");
      hidden = 0;
      print(item);
    } else hidden++;
  }
  noteHidden(sheet, depth, hidden, "element");
}

export interface SensitivityChange {
  readonly of: "attribute value" | "block";
  readonly becomesSensitive: boolean;
  readonly valueUnchanged: boolean;
}

export function warnOfSensitivity(sheet: Sheet, depth: number, pair: Pair, change: SensitivityChange): void {
  const full = sheet.release.does("saysSensitiveValueUnchanged");
  const unchanged = change.valueUnchanged && change.of !== "block" ? " The value is unchanged." : "";
  const end = `after applying this change${full ? `.${unchanged}` : ""}`;
  const [first, second] = !change.becomesSensitive
    ? ["will no longer be marked as sensitive", end]
    : full
      ? ["will be marked as sensitive and will not", `display in UI output ${end}`]
      : ["will be marked as sensitive and will", `not display in UI output ${end}`];
  const indent = spaces(4 * depth + 2);
  sheet.line(pair).write(`${indent}# `).write("Warning", "warning").write(`: this ${change.of} ${first}`);
  sheet.line(pair).write(`${indent}# ${second}`);
}

/** What follows the name of a block that holds a sensitive value. */
export function writeSensitiveBody(sheet: Sheet, depth: number, pair: Pair, forced: boolean): void {
  noteForced(sheet.write("{"), forced);
  sheet.row(depth, "keep", pair).write("  # At least one attribute in this block is (or was) sensitive,", "muted");
  sheet.row(depth, "keep", pair).write("  # so its contents will not be displayed.", "muted");
  sheet.row(depth, "keep").write("}");
}
