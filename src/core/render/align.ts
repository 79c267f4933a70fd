import { checkLimit } from "../base/index.ts";
import type { Release } from "../releases/index.ts";

/** One printed row of a changed list: the positions that it shows on each side. */
export interface Match {
  readonly before?: number;
  readonly after?: number;
}

export interface Alignment {
  readonly release: Release;
  /** Whether a removed and an added element are shown as one edited element. */
  readonly alike?: (before: number, after: number) => boolean;
}

/** Lines up two lists as the release does. Elements are given by keys, which are equal for equal elements. */
export function align(before: readonly string[], after: readonly string[], { release, alike }: Alignment): Match[] {
  const common = commonSubsequence(before, after);
  const untouched = common.length === before.length && common.length === after.length;
  const style = untouched || before.length === 0 || after.length === 0 ? "common" : release.does("listAlignment");
  if (style === "position" && before.length === after.length && !isReordered(before, after)) {
    return before.map((_, index) => ({ before: index, after: index }));
  }

  const matches: Match[] = [];
  let [from, to] = [0, 0];
  const canPair = (): boolean => from < before.length && to < after.length && alike?.(from, to) === true;
  for (const anchor of [...common, undefined]) {
    while (from < before.length && before[from] !== anchor) {
      const pairs = canPair() && (style === "eager" || after[to] !== anchor);
      matches.push(pairs ? { before: from++, after: to++ } : { before: from++ });
    }
    while (to < after.length && after[to] !== anchor) {
      matches.push(style === "similar" && canPair() ? { before: from++, after: to++ } : { after: to++ });
    }
    // Two of the styles may use up a common element as half of an edit, so an index can pass the end of its list.
    if (anchor !== undefined) matches.push({ before: from++, after: to++ });
  }
  return matches;
}

function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const kept = new Set(after);
  return before.every((key) => kept.has(key));
}

/**
 * Of several equally long subsequences, Terraform shows the one that is found by walking back from the end and, on a
 * tie, giving up an element of `after` first. A library's diff would choose another.
 */
function commonSubsequence(before: readonly string[], after: readonly string[]): string[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head < shorter - tail && before[head] === after[head]) head++;
  const middle = longestInMiddle(before.slice(head, before.length - tail), after.slice(head, after.length - tail));
  return [...before.slice(0, head), ...middle, ...before.slice(before.length - tail)];
}

function longestInMiddle(before: readonly string[], after: readonly string[]): string[] {
  const kept = new Set(after);
  if (!before.some((key) => kept.has(key))) return [];
  checkLimit("work", (before.length * after.length) / 4);
  const width = after.length + 1;
  const lengths = new Uint16Array((before.length + 1) * width);
  for (let row = 1; row <= before.length; row++) {
    for (let column = 1, cell = row * width + 1; column < width; column++, cell++) {
      const same = before[row - 1] === after[column - 1];
      lengths[cell] = same ? lengths[cell - width - 1]! + 1 : Math.max(lengths[cell - width]!, lengths[cell - 1]!);
    }
  }
  const found: string[] = [];
  for (let row = before.length, column = after.length; row > 0 && column > 0;) {
    const cell = row * width + column;
    if (before[row - 1] === after[column - 1]) {
      found.push(before[--row]!);
      column--;
    } else if (lengths[cell - width]! > lengths[cell - 1]!) row--;
    else column--;
  }
  return found.reverse();
}
