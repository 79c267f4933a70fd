import { checkLimit, remembering } from "../base/index.ts";
import type { Release } from "../releases/index.ts";
import { isAssumed, originKey, type Origin, type Value } from "../values/index.ts";
import type { Label } from "./label.ts";
import type { Line, Span } from "./line.ts";
import { pathOf, type Edit, type Pair, type Side } from "./pair.ts";
import { shared } from "./shared-spans.ts";
import type { Look } from "./structured/look.ts";

const SYMBOLS: Readonly<Record<Edit, string>> = { keep: " ", create: "+", delete: "-", update: "~" };
const margins: Readonly<Record<Edit, Span[]>> = { keep: [], create: [], delete: [], update: [] };

/** The indent and the symbol. Most lines begin with one of a few, which they share. */
function margin(depth: number, edit: Edit): Span {
  return (margins[edit][depth] ??= {
    text: `${spaces(4 * depth + 2)}${SYMBOLS[edit]} `,
    ...(edit !== "keep" && { style: edit }),
  });
}

/** Brackets and commas. */
const plainSpan = remembering((text): Span => ({ text }));

/** A span that prints `value`. An element of a collection gets the identity that colours it everywhere. */
export function valueSpan(text: string, value: Value, isElement: boolean, style?: Span["style"]): Span {
  const span: { -readonly [Key in keyof Span]: Span[Key] } = { text };
  if (style) span.style = style;
  if (isElement && value.origin) span.element = originKey(value.origin);
  if (value.marks?.some(isAssumed)) span.assumed = true;
  return span;
}

/** Where a resource's own attributes stand on its sheet. */
export interface Outline {
  readonly keys: readonly string[];
  readonly edits: readonly Edit[];
  readonly width: number;
  readonly look: Look;
  /** The first line and the first element of each attribute, and of what follows the last. */
  readonly lines: number[];
  readonly elements: number[];
}

/** The lines of one resource or output as they are written, left to right. */
export class Sheet {
  readonly release: Release;
  /** OpenTofu prints a forgotten object without the column of symbols. */
  symbols = true;
  /** Whether to note an outline, by which an attribute can be printed again after an edit. */
  isOutlined = false;
  outline: Outline | undefined = undefined;
  lines: Line[];
  private readonly address: string | undefined;
  private elements: [span: { element?: string }, origin: Origin][] = [];
  private current: { spans: readonly Span[] } = { spans: [] };

  constructor(lines: Line[], release: Release, address?: string) {
    this.lines = lines;
    this.release = release;
    this.address = address;
  }

  /** Begins a line, which is about `pair` if that is given. */
  line(pair?: Pair, side: Side = "after", spans: readonly Span[] = []): this {
    const { address } = this;
    return this.begin(pair ? { spans, address, path: pathOf(pair, side), side } : { spans, address });
  }

  /** A whole line for a new attribute of the resource itself, which only apply can give. False if it is not that plain. */
  unknownAttribute(depth: number, pair: Pair, label: Label, width: number): boolean {
    const { parent, after, forced } = pair;
    if (!this.symbols || parent!.parent || after!.marks || parent!.after!.marks || forced.length > 0) return false;
    this.begin(label.unknownLine(this.address, margin(depth, "create"), width));
    return true;
  }

  private begin(line: Line): this {
    this.current.spans = shared(this.current.spans);
    checkLimit("planSize", this.lines.push((this.current = line)));
    return this;
  }

  /** Begins a line with the indent of `depth`, the symbol of `edit`, and perhaps a label. */
  row(depth: number, edit: Edit, pair?: Pair, side: Side = sideOf(edit), label?: Span): this {
    const start = this.symbols ? margin(depth, edit) : { text: spaces(4 * depth) };
    return this.line(pair, side, label ? [start, label] : [start]);
  }

  write(text: string, style?: Span["style"]): this {
    return text === "" ? this : this.add(style ? { text, style } : text.length <= 2 ? plainSpan(text) : { text });
  }

  /** Writes what stands for one side of `pair`: its text, its opening bracket, or a block's name. */
  value(text: string, pair: Pair, side: Side, style?: Span["style"]): this {
    const value = side === "before" ? pair.before : pair.after;
    const holder = side === "before" ? pair.parent?.before : pair.parent?.after;
    const isElement = holder !== undefined && holder.kind !== "object" && !pair.embedded;
    const assumed = restsOnStandIn(pair, side);
    if (!value || !(isElement || assumed)) return this.write(text, style);
    const own = valueSpan(text, value, isElement, style);
    const span = assumed ? { ...own, assumed } : own;
    if (isElement && value.origin?.range) this.elements.push([span, value.origin]);
    return this.add(span);
  }

  /** Notes that an attribute of the outline begins here, or that the last has ended. */
  mark(outline: Outline): void {
    outline.lines.push(this.lines.length);
    outline.elements.push(this.elements.length);
  }

  /** Puts the lines of another sheet in place of those of the attribute at this position of the outline. */
  replace(position: number, { lines, elements }: Sheet): void {
    this.lines = replaced(this.lines, this.outline!.lines, position, lines);
    this.elements = replaced(this.elements, this.outline!.elements, position, elements);
  }

  /** An element's identity names its range, which an edit may have moved since it was written. */
  followRanges(): void {
    for (const [span, origin] of this.elements) span.element = originKey(origin);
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

function replaced<Item>(items: Item[], starts: number[], position: number, fresh: readonly Item[]): Item[] {
  const [start, end] = [starts[position]!, starts[position + 1]!];
  const growth = start + fresh.length - end;
  if (growth === 0) {
    fresh.forEach((item, index) => (items[start + index] = item));
    return items;
  }
  for (let later = position + 1; later < starts.length; later++) starts[later]! += growth;
  return items.slice(0, start).concat(fresh, items.slice(end));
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
