import type { Line } from "../../core/light.ts";

export const PAGE_LINES = 100;

/** `differs` marks it in a comparison. */
export type PrintedLine = Line & { readonly differs?: boolean };

/**
 * Lines on their way out of the worker. Receiving 30,000 objects would stall the page, whereas strings cost almost
 * nothing: it parses only the pages that it shows, and redraws only those that changed.
 */
export interface Printout {
  readonly count: number;
  /** The length of the longest line. */
  readonly widest: number;
  readonly pages: readonly string[];
}

export function toPrintout(lines: readonly PrintedLine[]): Printout {
  const pages: string[] = [];
  for (let first = 0; first < lines.length; first += PAGE_LINES) {
    pages.push(JSON.stringify(lines.slice(first, first + PAGE_LINES)));
  }
  const widest = lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
  return { count: lines.length, widest, pages };
}

function widthOf({ spans }: Line): number {
  return spans.reduce((sum, { text }) => sum + text.length, 0);
}

export function textPrintout(text: string): Printout {
  return toPrintout(text.split("\n").map((line) => ({ spans: [{ text: line }] })));
}

export function linesOf(page: string): PrintedLine[] {
  return JSON.parse(page) as PrintedLine[];
}

export function lineAt({ pages }: Printout, index: number): Line | undefined {
  return linesOf(pages[Math.floor(index / PAGE_LINES)] ?? "[]")[index % PAGE_LINES];
}
