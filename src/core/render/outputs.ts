import type { OutputChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { isSensitive, isWhollyKnown, sameValue, withMarks } from "../values/index.ts";
import { printClassicOutput } from "./classic/block.ts";
import type { Line } from "./line.ts";
import { attributeLabel, noteHidden, widest } from "./notes.ts";
import { isEmptyString, isNull, NO_PATHS, type Pair } from "./pair.ts";
import { Sheet } from "./sheet.ts";
import { compareOutput } from "./structured/compare-value.ts";
import { printEntry } from "./structured/print.ts";

/** An output that is sensitive on either side is hidden on both. */
export function isSensitiveOutput({ before, after }: OutputChange): boolean {
  return isSensitive(before) || isSensitive(after);
}

/** What stands under "Changes to Outputs:", or undefined if that heading is not printed. */
export function renderOutputs(outputs: readonly OutputChange[], release: Release): Line[] | undefined {
  if (outputs.length === 0) return undefined;
  return release.does("planRenderer") === "classic" ? classic(outputs, release) : structured(outputs, release);
}

/** The values decide what is printed, whatever the action. Unchanged outputs count for the alignment too. */
function structured(outputs: readonly OutputChange[], release: Release): Line[] | undefined {
  const lines: Line[] = [];
  const width = widest(outputs.map(({ name }) => attributeLabel(name)));
  for (const output of outputs) {
    const marks = isSensitiveOutput(output) ? (["sensitive"] as const) : undefined;
    const pair = { before: withMarks(output.before, marks), after: withMarks(output.after, marks), forced: NO_PATHS };
    const diff = compareOutput(pair, release);
    const sheet = new Sheet(lines, release, `output.${output.name}`);
    if (diff.edit !== "keep") printEntry(sheet, 0, attributeLabel(output.name), width, diff, {});
  }
  return lines.length > 0 ? lines : undefined;
}

/** The changed outputs are printed like the attributes of one block, so the heading may have nothing under it. */
function classic(outputs: readonly OutputChange[], release: Release): Line[] | undefined {
  const changed = outputs.filter((output) => isListed(output, release));
  if (changed.length === 0) return undefined;
  const isUnset = (output: OutputChange, side: "before" | "after"): boolean =>
    isNull(output[side]) || isEmptyString(output[side]);
  const printed = changed.filter((output) => !isUnset(output, "before") || !isUnset(output, "after"));
  const width = widest(printed.map(({ name }) => name));
  const lines: Line[] = [];
  let hidden = 0;
  for (const output of printed) {
    const [before, after] = (["before", "after"] as const).map((side) =>
      isUnset(output, side) ? undefined : { ...output[side], marks: output[side].marks?.filter(isNotSensitive) },
    );
    const pair: Pair = { before, after, forced: NO_PATHS };
    const sheet = new Sheet(lines, release, `output.${output.name}`);
    if (!printClassicOutput(sheet, output.name, width, pair, isSensitiveOutput(output))) hidden++;
  }
  noteHidden(new Sheet(lines, release), 0, hidden, "attribute");
  return lines;
}

function isNotSensitive(mark: string): boolean {
  return mark !== "sensitive";
}

function isListed({ action, before, after }: OutputChange, release: Release): boolean {
  const listed = release.does("outputsInPlan");
  if (listed !== "changed-values") return listed === "changed" && action !== "no-op";
  return !(isNull(before) && isNull(after)) && !(isWhollyKnown(after) && sameValue(before, after));
}
