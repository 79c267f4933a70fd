import { checkLimit, compareText, goQuote, type Diagnostic, type Files, type Range } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { parseFile, type Block } from "../syntax/index.ts";
import { plainLine, type Line, type Span } from "./line.ts";
import { wrapped } from "./wrap.ts";

export interface Printing {
  readonly release: Release;
  readonly files: Files;
}

/** A longer excerpt is cut: one mistake in a long value should not bury the others. */
const MOST_EXCERPT_LINES = 40;

/** Warnings and errors as Terraform prints them without colour, a blank line between each two. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[], { release, files }: Printing): Line[] {
  const sources = new Map<string, Source>();
  const place = ({ range, placeLost }: Diagnostic): Line[] => {
    if (placeLost) return [plainLine("  on  line 0:"), plainLine("  (source code not available)")];
    if (!range || !files.has(range.file)) return [];
    if (!sources.has(range.file)) sources.set(range.file, readSource(range.file, files.get(range.file)!));
    return excerpt(sources.get(range.file)!, range);
  };
  let printed = 0;
  return foldWarnings(diagnostics.toSorted(printedOrder)).flatMap((diagnostic, index) => {
    const { severity, title, detail, address } = diagnostic;
    const label: Span = { text: severity === "error" ? "Error:" : "Warning:", style: severity };
    const named = address && release.does("namesResourceInErrors") ? [plainLine(`  with ${address},`)] : [];
    const [first, ...rest] = title.split("\n");
    const heading = [
      { spans: [label, { text: ` ${first}`, style: "heading" } as const] },
      ...rest.map((row) => plainLine(row)),
    ];
    const parts = [heading, [...named, ...place(diagnostic)], detail ? wrapped(detail) : []];
    const lines = parts.filter((part) => part.length > 0).flatMap((part) => [plainLine(""), ...part]);
    checkLimit("planSize", (printed += lines.length));
    return index === 0 ? lines.slice(1) : lines;
  });
}

/** Warnings come first; then what has no place, the root module before others, and by file and position. */
function printedOrder(a: Diagnostic, b: Diagnostic): number {
  if (a.severity !== b.severity) return a.severity === "warning" ? -1 : 1;
  if (!a.range || !b.range) return Number(a.range !== undefined) - Number(b.range !== undefined);
  const depth = ({ file }: Range): number => file.split("/").length;
  const [left, right] = [a.range, b.range];
  return (
    depth(left) - depth(right) || compareText(left.file, right.file) || left.start - right.start || left.end - right.end
  );
}

/** Of the placed warnings with one title, only the first is printed. */
function foldWarnings(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const folds = ({ severity, range }: Diagnostic): boolean => severity === "warning" && range !== undefined;
  const counts = new Map<string, number>();
  const firsts = diagnostics.filter((diagnostic) => {
    if (!folds(diagnostic)) return true;
    counts.set(diagnostic.title, (counts.get(diagnostic.title) ?? 0) + 1);
    return counts.get(diagnostic.title) === 1;
  });
  return firsts.map((diagnostic) => {
    const more = folds(diagnostic) ? counts.get(diagnostic.title)! - 1 : 0;
    if (more === 0) return diagnostic;
    const note = `(and ${more === 1 ? "one more similar warning" : `${more} more similar warnings`} elsewhere)`;
    return { ...diagnostic, detail: `${diagnostic.detail}\n\n${note}`.trimStart() };
  });
}

interface Source {
  readonly text: string;
  readonly lineStarts: readonly number[];
  readonly blocks: readonly Block[];
}

function readSource(file: string, text: string): Source {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return { text, lineStarts, blocks: /\.(tf|tofu)$/.test(file) ? parseFile(file, text).tree.blocks : [] };
}

/** The position of the last item that starts at or before `offset`, or -1. */
function lastAtOrBefore<Item>(items: readonly Item[], start: (item: Item) => number, offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (start(items[middle]!) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function excerpt({ text, lineStarts, blocks }: Source, range: Range): Line[] {
  const lineOf = (offset: number): number => lastAtOrBefore(lineStarts, (start) => start, offset);
  const first = lineOf(range.start);
  const last = Math.min(lineOf(Math.max(range.start, range.end - 1)), first + MOST_EXCERPT_LINES - 1);
  const block = blocks[lastAtOrBefore(blocks, (candidate) => candidate.range.start, range.start)];
  const inBlock = block && block.range.start < range.start && range.start < block.range.end;
  const context = inBlock ? `, in ${[block.type, ...block.labels.map(goQuote)].join(" ")}` : "";
  const lines = [plainLine(`  on ${range.file} line ${first + 1}${context}:`)];
  for (let line = first; line <= last; line++) {
    const code = text.slice(lineStarts[line], (lineStarts[line + 1] ?? text.length + 1) - 1);
    lines.push(plainLine(`${String(line + 1).padStart(4)}: ${code}`));
  }
  return lines;
}
