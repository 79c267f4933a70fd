import { checkLimit, type Memo } from "../base/index.ts";
import type { ResourceChange } from "../plan/index.ts";
import type { Release } from "../releases/index.ts";
import { printClassicResource } from "./classic/block.ts";
import { printHeading } from "./heading.ts";
import { BLANK, type Line } from "./line.ts";
import { Sheet } from "./sheet.ts";
import { compareResource } from "./structured/compare-block.ts";
import { printDiff } from "./structured/print.ts";

/** With a memo, a change that is as it was before an edit is not printed again. */
export function renderResources(changes: readonly ResourceChange[], release: Release, memo?: Memo): Line[] {
  const lines: Line[] = [];
  for (const change of changes) {
    if (lines.length > 0) lines.push(BLANK);
    for (const line of (memo ? recalled(change, release, memo) : printed(change, release)).lines) lines.push(line);
    checkLimit("planSize", lines.length);
  }
  return lines;
}

function recalled(change: ResourceChange, release: Release, memo: Memo): Sheet {
  const kept: { change?: ResourceChange; sheet?: Sheet } = memo.of(change.address + (change.deposed ?? ""));
  if (kept.sheet && memo.comparer.identical(kept.change, change)) {
    kept.sheet.followRanges();
    return kept.sheet;
  }
  // Printing can pass a limit, and the earlier sheet must then stay with its own change.
  kept.sheet = printed(change, release);
  kept.change = change;
  return kept.sheet;
}

function printed(change: ResourceChange, release: Release): Sheet {
  const sheet = new Sheet([], release, change.address);
  printHeading(sheet, change);
  if (release.does("planRenderer") === "classic") printClassicResource(sheet, change);
  else {
    sheet.symbols = change.action !== "forget" || release.does("forgetLayout") === "kept";
    const look = { showUnchanged: change.importId !== undefined, omitNull: !sheet.symbols };
    printDiff(sheet, 0, compareResource(change, release), look);
  }
  return sheet;
}
