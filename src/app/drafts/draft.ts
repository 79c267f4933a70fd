import type { Revision } from "../store/history.ts";
import { sourceFiles } from "../store/view.ts";
import { fileText, type Work } from "../store/work.ts";

/** What the list of drafts shows of one. */
export interface DraftHeading {
  readonly id: string;
  /** The revision that it opens at. */
  readonly revision: string;
  readonly savedAt: number;
  readonly name: string;
  readonly preview: string;
  readonly files: number;
}

export interface Draft {
  readonly heading: DraftHeading;
  readonly revisions: readonly Revision[];
}

/** A heading is made after each keystroke, so it looks at no more of a text than this. */
const LOOKED_AT = 4000;
const PREVIEW = { lines: 4, columns: 100 };

export function headingOf(id: string, revision: string, { title, scenario }: Work): DraftHeading {
  const path = sourceFiles(scenario).find((file) => fileText(scenario, file));
  const pasted = scenario.plan ?? scenario.reported;
  const text = (path === undefined ? (pasted ?? "") : fileText(scenario, path)!).slice(0, LOOKED_AT);
  const resource = /^resource\s+"?([\w-]+)"?\s+"?([\w-]+)/m.exec(text);
  const untitled = path ?? (pasted === undefined ? "Empty" : scenario.plan ? "A plan" : "A report");
  const lines = text.slice(resource?.index).match(/^.*\S/gm) ?? [];
  return {
    id,
    revision,
    savedAt: Date.now(),
    name: title || (resource ? `${resource[1]}.${resource[2]}` : untitled),
    preview: lines
      .slice(0, PREVIEW.lines)
      .map((line) => line.slice(0, PREVIEW.columns))
      .join("\n"),
    files: Object.keys(scenario.files).length,
  };
}
