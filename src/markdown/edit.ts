import type { Scenario } from "../core/light.ts";

/** What was changed in one file since the last apply: lines that begin with `+` or `-`. */
export interface FileEdit {
  readonly file: string;
  readonly lines: readonly string[];
}

/** Blank lines and the alignment of `=` do not count. */
function linesOf(text = ""): string[] {
  return text.replaceAll(/ {2,}=/g, " =").match(/^.*\S/gm) ?? [];
}

/**
 * The stretch from the first changed line to the last, without the lines that both versions have there, unless they
 * only moved. That is enough for an example, and an embed has no room for a diff library.
 */
function changedLines(before: readonly string[], after: readonly string[]): string[] {
  const shortest = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  const [old, present] = [before, after].map((lines) => lines.slice(start, lines.length - end)) as [string[], string[]];
  const added = [...present];
  const removed: string[] = [];
  for (const line of old) {
    if (added.includes(line)) added.splice(added.indexOf(line), 1);
    else removed.push(line);
  }
  const [minus, plus] = removed.length + added.length > 0 ? [removed, added] : [old, present];
  return [...minus.map((line) => `-${line}`), ...plus.map((line) => `+${line}`)];
}

export function editSince(earlier: Scenario["files"], { files }: Scenario): FileEdit[] {
  return Object.entries(earlier)
    .map(([file, before]) => ({ file, lines: changedLines(linesOf(before), linesOf(files[file])) }))
    .filter(({ lines }) => lines.length > 0);
}
