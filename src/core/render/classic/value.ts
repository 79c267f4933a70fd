import { byteLength, goQuote } from "../../base/index.ts";
import {
  formatNumber,
  isRecord,
  isSequence,
  isWhollyKnown,
  sameType,
  sameValue,
  type Value,
} from "../../values/index.ts";
import { align } from "../align.ts";
import { readJson } from "../embedded-json.ts";
import {
  attributeLabel,
  equalsAfter,
  identifies,
  inContext,
  noteForced,
  noteHidden,
  SENSITIVE,
  UNKNOWN,
  warnOfSensitivity,
  widest,
} from "../notes.ts";
import {
  embeddedIn,
  entriesOf,
  forcesReplacement,
  isNull,
  itemsOf,
  keysOf,
  memberOf,
  partOf,
  type Edit,
  type Pair,
  type Side,
} from "../pair.ts";
import { sideOf, type Sheet } from "../sheet.ts";
import { partEdit, isSecret, listRows, setRows, type Row } from "./compare.ts";

function writeSecret(sheet: Sheet, pair: Pair, side: Side): void {
  sheet.value(sheet.release.does("oneSensitiveCaption") ? SENSITIVE : "(sensitive)", pair, side);
}

export function warnIfRemarked(
  sheet: Sheet,
  depth: number,
  { edit, pair }: Row,
  of: "attribute value" | "block",
): void {
  const { before, after } = pair;
  if (edit === "create" || edit === "delete" || !before || !after || isSecret(before) === isSecret(after)) return;
  warnOfSensitivity(sheet, depth, pair, {
    of,
    becomesSensitive: isSecret(after),
    valueUnchanged: sameValue(before, after),
  });
}

/** A map's keys are aligned by their length without the quotes and escapes. */
function labelsOf(sheet: Sheet, keys: readonly string[], isMap: boolean): string[] {
  const quotes = (key: string): boolean => attributeLabel(key) !== key && sheet.release.does("quotesObjectKeys");
  const measured = keys.map((key) => (!isMap && quotes(key) ? goQuote(key) : key));
  const width = widest(measured);
  return measured.map((label) => (isMap ? goQuote(label) : label) + equalsAfter(width - byteLength(label)));
}

/** Continues the current line with one side in full, each part under the symbol of `edit`. */
export function printWhole(sheet: Sheet, depth: number, pair: Pair, edit: Edit): void {
  const side = sideOf(edit);
  const value = pair[side];
  const part = (step: string | number): Pair =>
    side === "before" ? partOf(pair, step, undefined) : partOf(pair, undefined, step);
  if (isSecret(value)) writeSecret(sheet, pair, side);
  else if (!value || value.kind === "null") sheet.value("null", pair, side, "muted");
  else if (value.kind === "unknown") sheet.value(UNKNOWN, pair, side, "unknown");
  else if (value.kind === "string") printWholeString(sheet, depth, pair, edit, value.value);
  else if (value.kind === "number") sheet.value(formatNumber(value.value), pair, side);
  else if (value.kind === "bool") sheet.value(String(value.value), pair, side);
  else {
    const steps = isSequence(value) ? [...value.items.keys()] : [...value.entries.keys()];
    const labels = isRecord(value) ? labelsOf(sheet, [...value.entries.keys()], value.kind === "map") : undefined;
    sheet.value(labels ? "{" : "[", pair, side);
    for (const [index, item] of steps.map(part).entries()) {
      printWhole(sheet.row(depth + 1, edit, item).write(labels?.[index] ?? ""), depth + 1, item, edit);
      if (!labels) sheet.write(",");
    }
    (steps.length > 0 ? sheet.row(depth, "keep") : sheet).write(labels ? "}" : "]");
  }
}

function looksLikeJson(text: string): boolean {
  return /^\s*[[{]/.test(text);
}

function printWholeString(sheet: Sheet, depth: number, pair: Pair, edit: Edit, text: string): void {
  const side = sideOf(edit);
  const json = looksLikeJson(text) ? readJson(text) : undefined;
  if (json) {
    const isTall = itemsOf(json).length + entriesOf(json).size > 0;
    sheet.value("jsonencode(", pair, side);
    printWhole(
      isTall ? sheet.row(depth + 1, "keep", pair, side) : sheet,
      depth + 1,
      embeddedIn(pair, json, json),
      edit,
    );
    (isTall ? sheet.row(depth, "keep") : sheet).write(")");
  } else if (text.includes("\n") && sheet.release.does("multiLineStrings") !== "quoted") {
    sheet.value(heredocOpening(sheet), pair, side);
    for (const line of linesOf(text)) sheet.row(depth + 1, "keep", pair, side).write(line);
    sheet.row(depth, "keep").write("EOT");
  } else sheet.value(goQuote(text), pair, side);
}

function heredocOpening({ release }: Sheet): string {
  return release.does("multiLineStrings") === "<<-EOT" ? "<<-EOT" : "<<~EOT";
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

function haveOneShape(before: Value, after: Value): boolean {
  if (before.kind !== after.kind || before.kind === "null" || before.kind === "unknown") return false;
  return before.kind === "object" || before.kind === "tuple" || sameType(before.type, after.type);
}

/** Continues the current line with the change from one side to the other. */
export function printChange(sheet: Sheet, depth: number, pair: Pair): void {
  const { before, after } = pair;
  if (before && after && haveOneShape(before, after)) {
    if (isSecret(before) || isSecret(after)) {
      writeSecret(sheet, pair, "after");
      return noteForced(sheet, forcesReplacement(pair));
    }
    if (isSequence(before)) return printSequenceChange(sheet, depth, pair, before.kind === "set");
    if (isRecord(before)) return printRecordChange(sheet, depth, pair, before.kind === "map");
    if (before.kind === "string" && after.kind === "string") {
      if (printJsonChange(sheet, depth, pair, before.value, after.value)) return;
      if ((before.value + after.value).includes("\n"))
        return printLinesChange(sheet, depth, pair, before.value, after.value);
    }
  }
  printWhole(sheet, depth, pair, "delete");
  printWhole(sheet.write(" -> ", isNull(after) ? "muted" : "update"), depth, pair, "create");
  noteForced(sheet, forcesReplacement(pair));
}

/** False, with nothing printed, unless both texts are JSON. */
function printJsonChange(sheet: Sheet, depth: number, pair: Pair, old: string, next: string): boolean {
  if (!looksLikeJson(old) && !looksLikeJson(next)) return false;
  const [before, after] = [readJson(old), readJson(next)];
  if (!before || !after) return false;
  const json = embeddedIn(pair, before, after);
  sheet.value("jsonencode(", pair, "after");
  if (sameValue(before, after)) {
    if (forcesReplacement(pair)) sheet.write(" # whitespace changes force replacement", "replace");
    else sheet.write(" # whitespace changes", "muted");
    printWhole(sheet.row(depth + 1, "keep", pair), depth + 1, json, "keep");
  } else printChange(sheet.row(depth + 1, "update", pair), depth + 1, json);
  sheet.row(depth, "keep").write(")");
  return true;
}

function printLinesChange(sheet: Sheet, depth: number, pair: Pair, old: string, next: string): void {
  const [before, after] = [linesOf(old), linesOf(next)];
  noteForced(sheet.value(heredocOpening(sheet), pair, "after"), forcesReplacement(pair));
  for (const match of align(before, after, { release: sheet.release })) {
    const edit = match.before === undefined ? "create" : match.after === undefined ? "delete" : "keep";
    sheet.row(depth + 1, edit, pair).write(after[match.after ?? -1] ?? before[match.before ?? -1] ?? "");
  }
  sheet.row(depth, "keep").write("EOT");
}

function printSequenceChange(sheet: Sheet, depth: number, pair: Pair, isSet: boolean): void {
  const concise = sheet.release.does("hidesUnchanged");
  const isShown = ({ edit }: Row): boolean => edit !== "keep" || !concise;
  const printRow = ({ edit, pair: item }: Row): void => {
    sheet.row(depth + 1, edit, item);
    // An edited element repeats that its list forces replacement.
    if (edit === "update" && !isSet) printChange(sheet, depth + 1, { ...item, forced: pair.forced });
    else printWhole(sheet, depth + 1, item, edit);
    sheet.write(",");
  };
  noteForced(sheet.value("[", pair, "after"), forcesReplacement(pair));
  if (isSet) {
    const rows = setRows(pair).map(overlookPartlyUnknown);
    const shown = rows.filter(isShown);
    shown.forEach(printRow);
    noteHidden(sheet, depth + 1, rows.length - shown.length, "element");
  } else inContext(sheet, depth + 1, listRows(pair, sheet.release), isShown, printRow);
  sheet.row(depth, "keep").write("]");
}

/** Terraform compares an added element with itself here. With an unknown in it that fails, and it is printed as unchanged. */
function overlookPartlyUnknown(row: Row): Row {
  return row.edit === "create" && !isWhollyKnown(row.pair.after!) ? { ...row, edit: "keep" } : row;
}

function printRecordChange(sheet: Sheet, depth: number, pair: Pair, isMap: boolean): void {
  const { release } = sheet;
  const keys = keysOf(pair);
  const labels = labelsOf(sheet, keys, isMap);
  noteForced(sheet.value("{", pair, "after"), isMap && forcesReplacement(pair));
  let hidden = 0;
  for (const [index, key] of keys.entries()) {
    const entry = memberOf(pair, key);
    const edit = partEdit(entry, release);
    const isPinned = !isMap && identifies(key) && release.does("quotesObjectKeys");
    if (edit === "keep" && !isPinned && release.does("hidesUnchanged")) {
      hidden++;
      continue;
    }
    if (isMap) warnIfRemarked(sheet, depth + 1, { edit, pair: entry }, "attribute value");
    sheet.row(depth + 1, edit, entry).write(labels[index]!);
    if (edit === "create" || edit === "keep") printWhole(sheet, depth + 1, entry, edit);
    else if (edit === "update" && isMap && (isSecret(entry.before) || isSecret(entry.after)))
      writeSecret(sheet, entry, "after");
    else printChange(sheet, depth + 1, entry);
  }
  noteHidden(sheet, depth + 1, hidden, "element");
  noteForced(sheet.row(depth, "keep").write("}"), !isMap && forcesReplacement(pair));
}
