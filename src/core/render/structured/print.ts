import { goQuote, isAscii } from "../../base/index.ts";
import type { Span } from "../line.ts";
import {
  attributeLabel,
  equalsAfter,
  identifies,
  inContext,
  noteHidden,
  SENSITIVE,
  UNKNOWN,
  warnOfSensitivity,
  widest,
  writeSensitiveBody,
} from "../notes.ts";
import { sideOf, type Sheet } from "../sheet.ts";
import type { BlockGroup, Diff, KeyedDiff } from "./diff.ts";
import { noteEnd, noteIfForced, noteNull, within, writeArrow, type Look } from "./look.ts";
import { printScalar, printString } from "./print-scalar.ts";

type DiffOf<Kind> = Diff & { readonly kind: Kind };

/** Continues the current line with a diff, whose further lines are indented from `depth`. */
export function printDiff(sheet: Sheet, depth: number, diff: Diff, look: Look): void {
  switch (diff.kind) {
    case "scalar":
      return printScalar(sheet, diff, look);
    case "string":
      return printString(sheet, depth, diff, look, printDiff);
    case "list":
    case "set":
      return printSequence(sheet, depth, diff, look);
    case "map":
    case "object":
      return printRecord(sheet, depth, diff, look);
    case "block":
      return printBlock(sheet, depth, diff, look);
    case "unknown":
      return printUnknown(sheet, depth, diff, look);
    case "retyped":
      printDiff(sheet, depth, diff.old, { ...look, omitNull: true });
      writeArrow(sheet);
      return printDiff(sheet, depth, diff.next, { ...look, omitNull: true });
    case "sensitive":
      if (diff.isBlock) return writeSensitiveBody(sheet, depth, diff.pair, look.forced ?? diff.forced);
      return noteEnd(sheet.value(SENSITIVE, diff.pair, sideOf(diff.edit)), diff, look);
    case "write-only":
      return noteEnd(sheet.write("(write-only attribute)"), diff, look);
  }
}

/** Begins the line of a diff, under its warning if it has one. */
function beginRow(sheet: Sheet, depth: number, diff: Diff, label?: Span): Sheet {
  if (diff.kind === "sensitive" && diff.wasSensitive !== diff.isSensitive) {
    const { inner, isBlock, isSensitive: becomesSensitive } = diff;
    const change = {
      of: isBlock ? "block" : "attribute value",
      becomesSensitive,
      valueUnchanged: inner === "keep",
    } as const;
    if (inner === "keep" || inner === "update") warnOfSensitivity(sheet, depth, diff.pair, change);
  }
  return sheet.row(depth, diff.edit, diff.pair, sideOf(diff.edit), label);
}

/** `width` counts bytes, but Terraform fills it up by characters. */
export function printEntry(sheet: Sheet, depth: number, label: string, width: number, diff: Diff, look: Look): void {
  const characters = isAscii(label) ? label.length : Array.from(label).length;
  printDiff(beginRow(sheet, depth, diff, { text: label + equalsAfter(width - characters) }), depth, diff, look);
}

function isShown(diff: Diff, look: Look): boolean {
  return diff.edit !== "keep" || look.showUnchanged === true;
}

function printUnknown(sheet: Sheet, depth: number, diff: DiffOf<"unknown">, look: Look): void {
  const marked = (look.forced ?? diff.forced) ? sheet.release.does("forcedUnknownNote") : "both";
  if (diff.old) {
    const forced = marked === "new" ? (diff.forced ? false : undefined) : look.forced;
    printDiff(sheet, depth, diff.old, { ...look, omitNull: true, forced });
    writeArrow(sheet);
  }
  sheet.value(UNKNOWN, diff.pair, "after", "unknown");
  if (marked !== "old") noteIfForced(sheet, diff, look);
}

/** Prints the brackets of a collection, and `printParts` between them if it has any parts. */
function enclose(sheet: Sheet, depth: number, diff: Diff, look: Look, brackets: string, printParts?: () => void): void {
  sheet.value(printParts ? brackets[0]! : brackets, diff.pair, sideOf(diff.edit));
  if (!printParts) return noteEnd(sheet, diff, look);
  noteIfForced(sheet, diff, look);
  printParts();
  noteNull(sheet.row(depth, "keep").write(brackets[1]!), diff, look);
}

/** A set or map of nested attributes leaves it to its elements to say that it forces replacement. */
function passForcedDown(diff: Diff, look: Look, inner: Look): [own: Look, inner: Look] {
  return diff.forced
    ? [
        { ...look, forced: look.forced ?? false },
        { ...inner, forced: true },
      ]
    : [look, inner];
}

function printSequence(sheet: Sheet, depth: number, diff: DiffOf<"list" | "set">, given: Look): void {
  const { items, nested } = diff;
  const [look, inner] =
    nested && diff.kind === "set" ? passForcedDown(diff, given, within(given, true)) : [given, within(given, true)];
  const givesContext = diff.kind === "list" && !nested;
  const printItem = (item: Diff): void => {
    const isContext = givesContext && item.edit === "keep";
    printDiff(beginRow(sheet, depth + 1, item), depth + 1, item, isContext ? { showUnchanged: true } : inner);
    sheet.write(",");
  };
  const printItems = (): void => {
    if (givesContext) return inContext(sheet, depth + 1, items, (item) => isShown(item, look), printItem);
    const shown = items.filter((item) => isShown(item, look));
    shown.forEach(printItem);
    noteHidden(sheet, depth + 1, items.length - shown.length, "element");
  };
  enclose(sheet, depth, diff, look, "[]", items.length > 0 ? printItems : undefined);
}

function printRecord(sheet: Sheet, depth: number, diff: DiffOf<"map" | "object">, given: Look): void {
  const { entries, nested = false } = diff;
  const isMap = diff.kind === "map";
  const plain = within(given, isMap ? nested || diff.edit === "delete" : !nested);
  const [look, inner] = isMap && nested ? passForcedDown(diff, given, plain) : [given, plain];
  const printEntries = (): void =>
    isMap
      ? printMapEntries(sheet, depth + 1, entries, inner, !nested)
      : printAttributes(sheet, depth + 1, entries, inner);
  enclose(sheet, depth, diff, look, "{}", entries.length > 0 ? printEntries : undefined);
}

function printMapEntries(
  sheet: Sheet,
  depth: number,
  entries: readonly KeyedDiff[],
  look: Look,
  aligned: boolean,
): void {
  const labels = entries.map(({ key }) => goQuote(key));
  const width = aligned ? widest(labels) : 0;
  let hidden = 0;
  entries.forEach(({ diff }, index) => {
    if (isShown(diff, look)) {
      printEntry(sheet, depth, labels[index]!, width, diff, look);
      if (diff.kind === "object") sheet.write(",");
    } else hidden++;
  });
  noteHidden(sheet, depth, hidden, "element");
}

function printAttributes(sheet: Sheet, depth: number, entries: readonly KeyedDiff[], look: Look): void {
  const labels = entries.map(({ key }) => attributeLabel(key));
  const width = widest(labels);
  let hidden = 0;
  entries.forEach(({ key, diff }, index) => {
    const own = identifies(key) ? { omitNull: look.omitNull, showUnchanged: true, forced: look.forced } : look;
    if (isShown(diff, own)) printEntry(sheet, depth, labels[index]!, width, diff, own);
    else hidden++;
  });
  noteHidden(sheet, depth, hidden, "attribute");
}

function printBlock(sheet: Sheet, depth: number, diff: DiffOf<"block">, look: Look): void {
  const { attributes, groups } = diff;
  const isEmpty = attributes.length === 0 && groups.length === 0;
  noteIfForced(sheet.write(isEmpty ? "{}" : "{"), diff, look);
  if (isEmpty) return;
  const inner = within(look);
  printAttributes(sheet, depth + 1, attributes, inner);
  let hidden = 0;
  for (const group of groups) {
    const shown = group.blocks.filter((block) => isShown(block.diff, look));
    if (shown.length > 0 && attributes.length > 0) sheet.line();
    for (const block of shown) printNestedBlock(sheet, depth + 1, group, block, inner);
    hidden += group.blocks.length - shown.length;
  }
  if (hidden > 0) noteHidden(sheet.line(), depth + 1, hidden, "block");
  sheet.row(depth, "keep").write("}");
}

function printNestedBlock(sheet: Sheet, depth: number, group: BlockGroup, { key, diff }: KeyedDiff, look: Look): void {
  beginRow(sheet, depth, diff).value(group.name, diff.pair, sideOf(diff.edit));
  printDiff(sheet.write(key ? ` ${key} ` : " "), depth, diff, group.forced ? { ...look, forced: true } : look);
}
