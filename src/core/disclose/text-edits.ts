import type { Range } from "../base/index.ts";

export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The edits must be in order, and not overlap. */
export function edited(text: string, edits: readonly TextEdit[]): string {
  const kept = (index: number): string => text.slice(edits[index - 1]?.end ?? 0, edits[index]?.start);
  return edits.map((edit, index) => kept(index) + edit.text).join("") + kept(edits.length);
}

/** Where a range of the edited text was before the edits. */
export function rangeBefore(range: Range, edits: readonly TextEdit[]): Range {
  const offsetBefore = (offset: number): number => {
    let shift = 0;
    for (const { start, end, text } of edits) {
      if (offset <= start + shift) break;
      if (offset < start + shift + text.length) return end;
      shift += text.length - (end - start);
    }
    return offset - shift;
  };
  return { file: range.file, start: offsetBefore(range.start), end: offsetBefore(range.end) };
}
