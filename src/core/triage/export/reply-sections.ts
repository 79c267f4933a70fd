import { structuredPatch } from "diff";
import type { Disclosure } from "../../disclose/index.ts";
import type { Cause, Counts, Fix } from "../../explain/index.ts";
import { applyFix, filesOf } from "../../session/index.ts";
import type { CheckedFixes, ReportFinding } from "../results.ts";
import { bullets, code, details, fenced, prose, table } from "./markdown.ts";

/** A finding, a cause, or both. */
export type Topic = ReportFinding & CheckedFixes & Partial<Cause>;

/** How much a reply may hold. */
export interface Detail {
  readonly sections: number;
  /** In one list or table. */
  readonly items: number;
  readonly diffLines: number;
  /** In one sentence, name or line. */
  readonly characters: number;
}

const MOST_FIXES = 2;

export function section(topic: Topic, disclosure: Disclosure, detail: Detail): (string | false)[] {
  const { conceal } = disclosure;
  const {
    title,
    address,
    layer,
    basis,
    summary,
    steps,
    fixes,
    rejected,
    advice,
    snippet,
    postedBy,
    changes = [],
    losesData = [],
  } = topic;
  const text = (words: string): string => prose(conceal(words), detail.characters);
  const facts = [
    address && code(conceal(address), detail.characters),
    `responsible: ${layer}`,
    basis === "reported" && "reported, not simulated",
    postedBy && `from the output that ${code(postedBy, detail.characters)} posted`,
  ];
  const rows = steps
    .slice(0, detail.items)
    .map(({ label, caption }, index) => [`${index + 1}. ${text(label)}`, text(caption)]);
  const shown = losesData.slice(0, 3).join(", ") + (losesData.length > 3 ? ` and ${losesData.length - 3} more` : "");
  return [
    `### ${text(title)}`,
    facts.filter(Boolean).join(" · "),
    text(summary),
    losesData.length > 0 && `**This loses data:** ${text(shown)}.`,
    rows.length > 0 && table([["Step", "What happens"], ...rows]),
    changes.length > 1 &&
      details(
        `${changes.length} changes follow from it`,
        bullets(changes.slice(0, detail.items + 1).map(conceal), detail.items, detail.characters, changes.length),
      ),
    ...fixes
      .slice(0, MOST_FIXES)
      .flatMap((fix, index) => [
        `**${index === 0 ? "Fix" : "Or"}:** ${text(fix.title)} (checked by simulation)`,
        diffOf(fix, disclosure, detail),
      ]),
    ...(fixes.length > 0
      ? []
      : rejected.slice(0, MOST_FIXES).map((fix) => `**Not offered:** ${text(`${fix.title}. ${fix.reason}`)}`)),
    // Where the provider is at fault, a fix is only a workaround, and the advice says what its maintainer can do.
    !!advice &&
      !summary.includes(advice) &&
      (fixes.length === 0 || layer !== "configuration") &&
      `**What to do.** ${text(advice)}`,
    !!snippet && fixes.length === 0 && fenced("hcl", shortened(conceal(snippet).split("\n"), detail)),
  ];
}

/** Without the files that stay behind. */
function diffOf(fix: Fix, { explained, conceal }: Disclosure, detail: Detail): string | false {
  const [before, after] = [filesOf(explained), filesOf(applyFix(explained, fix))];
  const paths = [...new Set(fix.edits.map(({ range }) => range.file))];
  const lines = paths.flatMap((path) => {
    if (explained.outside?.includes(path)) return [`# ${path} is edited too. It is withheld.`];
    const { hunks } = structuredPatch(path, path, before.get(path) ?? "", after.get(path) ?? "", "", "", {
      context: 1,
    });
    const body = hunks.flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ]);
    return hunks.length === 0 ? [] : [`--- a/${path}`, `+++ b/${path}`, ...body];
  });
  return lines.length > 0 && fenced("diff", shortened(conceal(lines.join("\n")).split("\n"), detail));
}

function shortened(lines: readonly string[], { diffLines, characters }: Detail): string {
  const kept = lines
    .slice(0, diffLines)
    .map((line) => (line.length > characters ? `${line.slice(0, characters)}…` : line));
  return [
    ...kept,
    ...(lines.length > diffLines ? [`# ${lines.length - diffLines} more lines are left out.`] : []),
  ].join("\n");
}

const COLUMNS: readonly (readonly [keyof Counts, string])[] = [
  ["destroy", "Destroyed"],
  ["replace", "Replaced"],
  ["update", "Updated"],
  ["create", "Created"],
];

/** A row for each cause, and one for all that change nothing but tags. */
export function causesTable(causes: readonly Cause[], { conceal }: Disclosure, { items, characters }: Detail): string {
  const columns = COLUMNS.filter(([count]) => causes.some(({ counts }) => counts[count] > 0));
  const row = (label: string, group: readonly Cause[]): string[] => [
    label,
    ...columns.map(([count]) => String(group.reduce((sum, { counts }) => sum + counts[count], 0) || "")),
  ];
  const noise = causes.filter(({ tagNoise }) => tagNoise);
  const own = noise.length > 1 ? causes.filter(({ tagNoise }) => !tagNoise) : causes;
  const rest = own.slice(items);
  return table([
    ["Cause", ...columns.map(([, heading]) => heading)],
    ...own
      .slice(0, items)
      .map((cause) =>
        row(`${prose(conceal(cause.title), characters)}${cause.losesData.length > 0 ? " (**loses data**)" : ""}`, [
          cause,
        ]),
      ),
    ...(rest.length > 0 ? [row(`${rest.length} more`, rest)] : []),
    ...(noise.length > 1 ? [row(`${noise.length} changes of tags`, noise)] : []),
  ]);
}
