import { goQuote } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import type { Value } from "../../values/index.ts";
import { align } from "../align.ts";
import { firstBracketed, readJson } from "../embedded-json.ts";
import { embeddedIn, isNull, NO_PATHS, withSides, type Pair, type Side } from "../pair.ts";
import { sideOf, type Sheet } from "../sheet.ts";
import { compareJson } from "./compare-value.ts";
import type { Diff } from "./diff.ts";
import { numberText } from "./elements.ts";
import { noteEnd, noteIfForced, noteNull, writeArrow, type Look } from "./look.ts";

type Print = (sheet: Sheet, depth: number, diff: Diff, look: Look) => void;

export function printScalar(sheet: Sheet, diff: Diff, look: Look): void {
  const { pair, edit } = diff;
  if (edit === "update") {
    writeScalar(sheet, pair, "before");
    writeArrow(sheet);
  }
  writeScalar(sheet, pair, sideOf(edit));
  // A null string, unlike a null number, is not said to become null.
  if (diff.kind === "string" && isNull(pair.before)) noteIfForced(sheet, diff, look);
  else noteEnd(sheet, diff, look);
}

function writeScalar(sheet: Sheet, pair: Pair, side: Side): void {
  const value = pair[side];
  if (value?.kind === "string") sheet.value(goQuote(value.value), pair, side);
  else if (value?.kind === "number") sheet.value(numberText(value, sheet.release), pair, side);
  else if (value?.kind === "bool") sheet.value(String(value.value), pair, side);
  else sheet.value("null", pair, side, "muted");
}

/** A string is printed as JSON if it holds an array or an object, else as a heredoc if it has several lines. */
export function printString(sheet: Sheet, depth: number, diff: Diff, look: Look, printDiff: Print): void {
  const { pair, edit } = diff;
  const after = jsonIn(pair.after, sheet.release);
  const before = edit === "keep" ? after : jsonIn(pair.before, sheet.release);
  if (edit === "update" && (before === undefined) !== (after === undefined)) {
    const old: Diff = { kind: "string", edit: "delete", pair: withSides(pair, pair.before, undefined), forced: false };
    const next: Diff = { kind: "string", edit: "create", pair: withSides(pair, undefined, pair.after), forced: false };
    printDiff(sheet, depth, { ...diff, kind: "retyped", old, next }, look);
  } else if (before ?? after) {
    const json = compareJson({ ...embeddedIn(pair, before, after), forced: NO_PATHS }, { release: sheet.release });
    printJson(sheet, depth, diff, json, look, printDiff);
  } else if (isMultiLine(pair.before) || isMultiLine(pair.after)) printHeredoc(sheet, depth, diff, look);
  else printScalar(sheet, diff, look);
}

function jsonIn(value: Value | undefined, release: Release): Value | undefined {
  if (value?.kind !== "string" || (value.value[0] !== "{" && value.value[0] !== "[")) return undefined;
  const whole = readJson(value.value);
  if (whole) return whole;
  const start = readJson(firstBracketed(value.value));
  return start && release.does("textAfterJson") === "dropped" ? start : undefined;
}

function printJson(sheet: Sheet, depth: number, diff: Diff, json: Diff, look: Look, printDiff: Print): void {
  const onlyWhitespace = diff.edit === "update" && json.edit === "keep";
  const whitespace = (): void => {
    if (!onlyWhitespace) return;
    if (diff.forced) sheet.write(" # whitespace changes force replacement", "replace");
    else sheet.write(" # whitespace changes", "muted");
  };
  const inner = { omitNull: true, showUnchanged: look.showUnchanged || onlyWhitespace };
  const tall = isTall(json);
  sheet.value("jsonencode(", diff.pair, sideOf(diff.edit));
  if (tall) {
    whitespace();
    const edited = diff.edit === "update" && !onlyWhitespace;
    sheet.row(depth + 1, edited ? "update" : "keep", diff.pair, sideOf(diff.edit));
  }
  printDiff(sheet, depth + 1, json, inner);
  if (!tall) {
    sheet.write(")");
    whitespace();
  }
  if (!onlyWhitespace) noteIfForced(sheet, diff, look);
  if (tall) noteNull(sheet.row(depth, "keep").write(")"), diff, look);
}

function isTall(json: Diff): boolean {
  if (json.kind === "retyped") return isTall(json.old) || isTall(json.next);
  return (json.kind === "list" && json.items.length > 0) || (json.kind === "object" && json.entries.length > 0);
}

function isMultiLine(value: Value | undefined): boolean {
  return value?.kind === "string" && value.value.includes("\n");
}

function linesOf(value: Value | undefined): string[] {
  if (value?.kind !== "string") return ["null"];
  return isMultiLine(value) ? value.value.trim().split("\n") : [value.value];
}

function printHeredoc(sheet: Sheet, depth: number, diff: Diff, look: Look): void {
  const { pair, edit } = diff;
  const side = sideOf(edit);
  noteIfForced(sheet.value("<<-EOT", pair, side), diff, look);
  if (edit === "update") {
    const [before, after] = [linesOf(pair.before), linesOf(pair.after)];
    for (const match of align(before, after, { release: sheet.release })) {
      const [old, next] = [before[match.before ?? -1], after[match.after ?? -1]];
      if (old !== undefined) sheet.row(depth + 1, old === next ? "keep" : "delete", pair).write(old);
      if (next !== undefined && old !== next) sheet.row(depth + 1, "create", pair).write(next);
    }
  } else for (const line of linesOf(pair[side])) sheet.row(depth + 1, "keep", pair, side).write(line);
  noteNull(sheet.row(depth, "keep").write("EOT"), diff, look);
}
