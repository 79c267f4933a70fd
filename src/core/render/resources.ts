import type { ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { printClassicResource } from "./classic/block.ts";
import { printHeading } from "./heading.ts";
import { BLANK, type Line } from "./line.ts";
import { Sheet } from "./sheet.ts";
import { compareResource } from "./structured/compare-block.ts";
import { printDiff } from "./structured/print.ts";

export function renderResources(changes: readonly ResourceChange[], release: Release): Line[] {
  const lines: Line[] = [];
  for (const change of changes) {
    if (lines.length > 0) lines.push(BLANK);
    printResource(new Sheet(lines, release, change.address), change);
  }
  return lines;
}

function printResource(sheet: Sheet, change: ResourceChange): void {
  const { release } = sheet;
  printHeading(sheet, change);
  if (release.does("planRenderer") === "classic") return printClassicResource(sheet, change);
  sheet.symbols = change.action !== "forget" || release.does("forgetLayout") === "kept";
  const look = { showUnchanged: change.importId !== undefined, omitNull: !sheet.symbols };
  printDiff(sheet, 0, compareResource(change, release), look);
}
