import type { Range } from "../../core/light.ts";

/** An expression's text, cut around the part that is in hand. */
export interface InPlace {
  readonly before: string;
  readonly part: string;
  readonly after: string;
}

/**
 * `source` is the text at `whole`. It begins in the middle of a line, so its later lines lose the indent of that line,
 * which is taken to be the least that any of them has.
 */
export function inPlace(source: string, whole: Range | undefined, focus: Range | undefined): InPlace {
  const indent = Array.from(source.matchAll(/\n([ \t]*)\S/g)).reduce(
    (least, [, space]) => Math.min(least, space!.length),
    source.length,
  );
  const cut = (start: number, end?: number): string =>
    source.slice(start, end).replaceAll(/\n([ \t]*)/g, (_, space: string) => `\n${space.slice(indent)}`);
  const isInside = whole && focus?.file === whole.file && whole.start <= focus.start && focus.end <= whole.end;
  if (!isInside) return { before: cut(0), part: "", after: "" };
  const [start, end] = [focus.start - whole.start, focus.end - whole.start];
  return { before: cut(0, start), part: cut(start, end), after: cut(end) };
}
