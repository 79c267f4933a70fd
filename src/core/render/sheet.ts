import { checkLimit } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { isAssumed, originKey, type Value } from "../values/index.ts";
import type { Line, Span } from "./line.ts";
import { pathOf, type Edit, type Pair, type Side } from "./pair.ts";

const SYMBOLS: Readonly<Record<Edit, string>> = { keep: " ", create: "+", delete: "-", update: "~" };

/** The indent and the symbol. */
function margin(depth: number, edit: Edit): Span {
  const text = `${spaces(4 * depth + 2)}${SYMBOLS[edit]} `;
  return edit === "keep" ? { text } : { text, style: edit };
}

/** A span that prints `value`. An element of a collection gets the identity that colours it everywhere. */
export function valueSpan(text: string, value: Value, isElement: boolean, style?: Span["style"]): Span {
  const span: { -readonly [Key in keyof Span]: Span[Key] } = { text };
  if (style) span.style = style;
  if (isElement && value.origin) span.element = originKey(value.origin);
  if (value.marks?.some(isAssumed)) span.assumed = true;
  return span;
}

/** The lines of one resource or output as they are written, left to right. */
export class Sheet {
  readonly release: Release;
  /** OpenTofu prints a forgotten object without the column of symbols. */
  symbols = true;
  readonly lines: Line[];
  private readonly address: string | undefined;
  private current: { spans: readonly Span[] } = { spans: [] };

  constructor(lines: Line[], release: Release, address?: string) {
    this.lines = lines;
    this.release = release;
    this.address = address;
  }

  /** Begins a line, which is about `pair` if that is given. */
  line(pair?: Pair, side: Side = "after", spans: readonly Span[] = []): this {
    const { address } = this;
    const line = pair ? { spans, address, path: pathOf(pair, side), side } : { spans, address };
    checkLimit("planSize", this.lines.push((this.current = line)));
    return this;
  }

  /** Begins a line with the indent of `depth`, the symbol of `edit`, and perhaps a label. */
  row(depth: number, edit: Edit, pair?: Pair, side: Side = sideOf(edit), label?: Span): this {
    const start = this.symbols ? margin(depth, edit) : { text: spaces(4 * depth) };
    return this.line(pair, side, label ? [start, label] : [start]);
  }

  write(text: string, style?: Span["style"]): this {
    return text === "" ? this : this.add(style ? { text, style } : { text });
  }

  /** Writes what stands for one side of `pair`: its text, its opening bracket, or a block's name. */
  value(text: string, pair: Pair, side: Side, style?: Span["style"]): this {
    const value = side === "before" ? pair.before : pair.after;
    const holder = side === "before" ? pair.parent?.before : pair.parent?.after;
    const isElement = holder !== undefined && holder.kind !== "object" && !pair.embedded;
    const assumed = restsOnStandIn(pair, side);
    if (!value || !(isElement || assumed)) return this.write(text, style);
    const own = valueSpan(text, value, isElement, style);
    return this.add(assumed ? { ...own, assumed } : own);
  }

  /** `push` would reserve room for many more spans than a line has, which in a long plan is most of its memory. */
  add(span: Span): this {
    const { spans } = this.current;
    const { length } = spans;
    this.current.spans =
      length === 0
        ? [span]
        : length === 1
          ? [spans[0]!, span]
          : length === 2
            ? [spans[0]!, spans[1]!, span]
            : spans.concat(span);
    return this;
  }
}

export function sideOf(edit: Edit): Side {
  return edit === "delete" ? "before" : "after";
}

function restsOnStandIn(pair: Pair, side: Side): boolean {
  for (let at: Pair | undefined = pair; at; at = at.parent) {
    if ((side === "before" ? at.before : at.after)?.marks?.some(isAssumed)) return true;
  }
  return false;
}

const SPACES: string[] = [];

export function spaces(count: number): string {
  return count <= 0 ? "" : (SPACES[count] ??= " ".repeat(count));
}
