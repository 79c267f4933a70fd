import { checkLimit, type Comparer, type Memo } from "../base/index.ts";
import type { ResourceChange } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { printClassicResource } from "./classic/block.ts";
import { printHeading } from "./heading.ts";
import { BLANK, type Line } from "./line.ts";
import { Sheet } from "./sheet.ts";
import { compareResource } from "./structured/compare-block.ts";
import { printDiff } from "./structured/print.ts";
import { reprint } from "./structured/reprint.ts";

/** With a memo, only what an edit has changed is printed again. */
export function renderResources(changes: readonly ResourceChange[], release: Release, memo?: Memo): Line[] {
  let length = 0;
  const sheets = changes.map((change, index) => {
    const { lines } = memo ? recalled(change, release, memo) : printed(change, release);
    checkLimit("planSize", (length += lines.length + (index > 0 ? 1 : 0)));
    return lines;
  });
  // oxlint-disable-next-line unicorn/no-new-array -- It need not grow, and has the blank lines between them from the start.
  const all = new Array<Line>(length).fill(BLANK);
  let place = 0;
  for (const lines of sheets) {
    for (let index = 0; index < lines.length; index++) all[place++] = lines[index]!;
    place++;
  }
  return all;
}

function recalled(change: ResourceChange, release: Release, memo: Memo): Sheet {
  const kept: { change?: ResourceChange; sheet?: Sheet } = memo.of(change.address + (change.deposed ?? ""));
  const { sheet, change: earlier } = kept;
  const { comparer } = memo;
  if (sheet && earlier && hasSameFrame(earlier, change, comparer)) {
    sheet.followRanges();
    const isRevised = reprint(sheet, earlier, change);
    if (isRevised) kept.change = change;
    if (isRevised || comparer.sameItems([earlier.before, earlier.after], [change.before, change.after])) return sheet;
  }
  // Printing can pass a limit, and the earlier sheet must then stay with its own change.
  kept.sheet = printed(change, release, sheet !== undefined);
  kept.change = change;
  return kept.sheet;
}

/** All that printing reads of two changes to one object, besides their values. */
function hasSameFrame(a: ResourceChange, b: ResourceChange, comparer: Comparer): boolean {
  return (
    a.action === b.action &&
    a.reason === b.reason &&
    a.movedFrom === b.movedFrom &&
    a.importId === b.importId &&
    comparer.identical(a.schema, b.schema) &&
    comparer.identical(a.replacePaths, b.replacePaths)
  );
}

function printed(change: ResourceChange, release: Release, isEdited: boolean = false): Sheet {
  const sheet = new Sheet([], release, change.address);
  printHeading(sheet, change);
  if (release.does("planRenderer") === "classic") printClassicResource(sheet, change);
  else {
    const diff = compareResource(change, release);
    sheet.symbols = change.action !== "forget" || release.does("forgetLayout") === "kept";
    sheet.isOutlined = isEdited && diff.kind === "block";
    printDiff(sheet, 0, diff, { showUnchanged: change.importId !== undefined, omitNull: !sheet.symbols });
  }
  return sheet;
}
