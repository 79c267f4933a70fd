import type { Line, Range } from "../core/light.ts";

export const PAGE_LINES = 100;

export interface PrintedLine extends Line {
  /** Marks it in a comparison. */
  readonly differs?: boolean;
  /** The place in the source of the error that it belongs to. */
  readonly place?: Range;
}

/**
 * Lines on their way out of the worker. Receiving 30,000 objects would stall the page, whereas strings cost almost
 * nothing: it parses only the pages that it shows, and redraws only those that changed.
 */
export interface Printout {
  readonly count: number;
  readonly pages: readonly string[];
  /** In a part of a printout, the number that each line has in the whole. */
  readonly numbers?: readonly number[];
}

export function toPrintout(lines: readonly PrintedLine[]): Printout {
  const pages: string[] = [];
  for (let first = 0; first < lines.length; first += PAGE_LINES) {
    pages.push(JSON.stringify(lines.slice(first, first + PAGE_LINES)));
  }
  return { count: lines.length, pages };
}

export function textPrintout(text: string): Printout {
  return toPrintout(text.split("\n").map((line) => ({ spans: [{ text: line }] })));
}

export function linesOf(page: string): PrintedLine[] {
  return JSON.parse(page) as PrintedLine[];
}

export function lineAt({ pages }: Printout, index: number): PrintedLine | undefined {
  return linesOf(pages[Math.floor(index / PAGE_LINES)] ?? "[]")[index % PAGE_LINES];
}
