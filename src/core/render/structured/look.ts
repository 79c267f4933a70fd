import { noteForced } from "../notes.ts";
import type { Sheet } from "../sheet.ts";
import type { Diff } from "./diff.ts";

/** What the surroundings of a diff ask of its printing. */
export interface Look {
  /** A deleted value is not followed by `-> null`, because what holds it says so. */
  readonly omitNull?: boolean;
  readonly showUnchanged?: boolean;
  /** Overrides whether this diff, but none of its parts, says that it forces replacement. */
  readonly forced?: boolean;
}

/** The printing options that the parts of a diff inherit. */
export function within(look: Look, omitNull: boolean | undefined = look.omitNull): Look {
  return look.forced === undefined && omitNull === look.omitNull
    ? look
    : { omitNull, showUnchanged: look.showUnchanged };
}

export function noteNull(sheet: Sheet, diff: Diff, look: Look): void {
  if (diff.edit === "delete" && !look.omitNull) sheet.write(" -> null", "muted");
}

export function noteIfForced(sheet: Sheet, diff: Diff, look: Look): void {
  noteForced(sheet, look.forced ?? diff.forced);
}

/** What follows a value that is printed on one line. */
export function noteEnd(sheet: Sheet, diff: Diff, look: Look): void {
  noteNull(sheet, diff, look);
  noteIfForced(sheet, diff, look);
}

export function writeArrow(sheet: Sheet): void {
  sheet.write(" -> ", "update");
}
