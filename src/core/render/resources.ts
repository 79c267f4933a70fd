import type { ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { nullValue } from "../values/index.ts";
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
  for (const moment of change.actions ? ["before", "after"] : []) printActions(sheet, change, moment);
}

function printActions(sheet: Sheet, change: ResourceChange, moment: string): void {
  const actions = change.actions!.filter(({ event }) => event.startsWith(moment));
  if (actions.length === 0) return;
  sheet.symbols = false;
  sheet.line().line().write(`    # Actions to be invoked ${moment} this change in order:`, "heading");
  for (const { type, name, config } of actions) {
    sheet.line().write(`    action "${type}" "${name}" {`);
    if (config) {
      const { value, schema } = config;
      const diff = compareResource(
        { ...change, schema, before: nullValue(), after: value, replacePaths: [] },
        sheet.release,
      );
      printDiff(sheet.line().write("        config "), 2, diff, { showUnchanged: true });
    }
    sheet.line().write("    }");
  }
  sheet.line();
}
