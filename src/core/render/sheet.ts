import type { Release } from "../releases/index.ts";
import { originKey, type Mark, type Value } from "../values/index.ts";
import type { Line, Span } from "./line.ts";
import { pathOf, type Edit, type Pair, type Side } from "./pair.ts";

const SYMBOLS: Readonly<Record<Edit, Span>> = {
  keep: { text: " " },
  create: { text: "+", style: "create" },
  delete: { text: "-", style: "delete" },
  update: { text: "~", style: "update" },
};

function isAssumed(mark: Mark): boolean {
  return mark.startsWith("assumed:");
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
  private readonly lines: Line[];
  private readonly address: string | undefined;
  private spans: Span[] = [];

  constructor(lines: Line[], release: Release, address?: string) {
    this.lines = lines;
    this.release = release;
    this.address = address;
  }

  /** Begins a line, which is about `pair` if that is given. */
  line(pair?: Pair, side: Side = "after"): this {
    const { address } = this;
    const spans: Span[] = (this.spans = []);
    this.lines.push(pair ? { spans, address, path: pathOf(pair, side), side } : { spans, address });
    return this;
  }

  /** Begins a line with the indent of `depth` and the symbol of `edit`. */
  row(depth: number, edit: Edit, pair?: Pair, side: Side = sideOf(edit)): this {
    this.line(pair, side);
    if (!this.symbols) return this.write(spaces(4 * depth));
    if (edit === "keep") return this.write(spaces(4 * depth + 4));
    this.spans.push({ text: spaces(4 * depth + 2) }, SYMBOLS[edit], { text: " " });
    return this;
  }

  write(text: string, style?: Span["style"]): this {
    if (text === "") return this;
    const last = this.spans.at(-1);
    if (style) this.spans.push({ text, style });
    else if (last && isPlain(last)) this.spans[this.spans.length - 1] = { text: last.text + text };
    else this.spans.push({ text });
    return this;
  }

  /** Writes what stands for one side of `pair`: its text, its opening bracket, or a block's name. */
  value(text: string, pair: Pair, side: Side, style?: Span["style"]): this {
    const value = pair[side];
    if (!value) return this.write(text, style);
    const holder = pair.parent?.[side];
    const span = valueSpan(text, value, holder !== undefined && holder.kind !== "object" && !pair.embedded, style);
    if (!span.assumed && restsOnStandIn(pair.parent, side)) this.spans.push({ ...span, assumed: true });
    else if (isPlain(span)) this.write(text);
    else this.spans.push(span);
    return this;
  }
}

export function sideOf(edit: Edit): Side {
  return edit === "delete" ? "before" : "after";
}

function isPlain(span: Span): boolean {
  return span.style === undefined && span.element === undefined && span.assumed === undefined;
}

function restsOnStandIn(pair: Pair | undefined, side: Side): boolean {
  return pair !== undefined && (pair[side]?.marks?.some(isAssumed) === true || restsOnStandIn(pair.parent, side));
}

const SPACES: string[] = [];

export function spaces(count: number): string {
  return count <= 0 ? "" : (SPACES[count] ??= " ".repeat(count));
}
