import type { Frame, Item } from "../../core/light.ts";

/** Text is monospaced, so a frame can be laid out by counting, for the page and the SVG alike. Sizes are in pixels. */
export const TEXT = { size: 13, advance: 7.85, height: 18 };
export const NOTE = { size: 11, advance: 6.65, height: 15 };
export const PADDING = { x: 10, y: 7 };
export const TITLE_HEIGHT = 24;

const ROW_GAP = 8;
const INDENT = 8;
const COLUMN = { least: 136, narrow: 170, usual: 220, most: 440 };
const GAP = { least: 32, most: 150 };

/** So that colour is never the only cue. */
const SIGNS = { added: "+ ", removed: "− ", changed: "~ ", error: "✕ ", unknown: "? ", muted: "" };

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Box extends Rect {
  /** Unique in the frame. */
  readonly key: string;
  readonly column: string;
  readonly item: Item;
  readonly depth: number;
  readonly lines: readonly string[];
  readonly note: readonly string[];
  /** Some of the text is left out. */
  readonly cut: boolean;
}

export interface Wire {
  readonly key: string;
  /** SVG path data. */
  readonly path: string;
  readonly element?: string;
}

export interface PlacedColumn {
  readonly key: string;
  readonly title: string;
  readonly x: number;
  readonly width: number;
  /** A container comes before what it holds. */
  readonly boxes: readonly Box[];
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly columns: readonly PlacedColumn[];
  readonly wires: readonly Wire[];
}

/** Widths hold for a whole story, so that nothing shifts when a step adds a column. */
export interface Grid {
  readonly widths: ReadonlyMap<string, number>;
  readonly gap: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const clamp = (least: number, value: number, most: number): number => Math.max(least, Math.min(most, value));

function widthOf(items: readonly Item[]): number {
  const longest = (text = ""): number => text.split("\n").reduce((most, line) => Math.max(most, line.length), 0);
  return items.reduce((most, item) => {
    const own = Math.max(longest(textOf(item)) * TEXT.advance, longest(item.note) * NOTE.advance) + 2 * PADDING.x + 1;
    return Math.max(most, own, item.children ? widthOf(item.children) + 2 * INDENT : 0);
  }, 0);
}

function textOf({ state, text }: Item): string {
  return (state ? SIGNS[state] : "") + text;
}

/** Gaps give way first, then the widest columns. What still does not fit is scrolled. */
export function gridFor(frames: readonly Frame[], room: number): Grid {
  const wanted = new Map<string, number>();
  for (const { key, title, items } of frames.flatMap((frame) => frame.columns)) {
    wanted.set(key, clamp(wanted.get(key) ?? COLUMN.usual, Math.max(widthOf(items), title.length * 7), COLUMN.most));
  }
  const totalOf = (frame: Frame, cap: number): number =>
    sum(frame.columns.map(({ key }) => Math.min(cap, wanted.get(key)!)));
  const gapWith = (cap: number): number =>
    Math.min(...frames.map((frame) => (room - totalOf(frame, cap)) / Math.max(frame.columns.length - 1, 0.01)));
  // Two columns are always in view together, since a step shows how one becomes the next. None is half in view.
  const inView = Math.max(2, Math.floor((room + GAP.least) / (COLUMN.narrow + GAP.least)));
  const least = clamp(COLUMN.least, (room + GAP.least) / inView - GAP.least, COLUMN.usual - 10);
  let cap = COLUMN.most;
  while (cap > least && gapWith(cap) < 1.5 * GAP.least) cap = Math.max(least, cap - 8);
  const widths = new Map([...wanted].map(([key, width]) => [key, Math.floor(Math.min(cap, width))]));
  return { widths, gap: Math.floor(clamp(GAP.least, gapWith(cap), GAP.most)) };
}

/** The best first. */
const BREAKS = [/^.*, /, /^.* /, /^.*[,;.:/_]/];

/** At a break in the second half of the line, or one that keeps a word whole, or else anywhere. A closing bracket is not left alone on the next. */
function breakIn(text: string, width: number): number {
  const head = text.slice(0, Math.min(width, text.length - 3));
  const ends = BREAKS.map((pattern) => pattern.exec(head)?.[0].length ?? 0);
  const savesWord = (end: number): boolean =>
    end > 0 && /^\S*/.exec(text.slice(end, end + width + 1))![0].length <= width;
  return ends.find((end) => end > width / 2) ?? ends.find(savesWord) ?? width;
}

export function wrap(text: string, width: number, mostLines: number): { lines: string[]; cut: boolean } {
  const lines: string[] = [];
  for (let rest of text.split("\n")) {
    do {
      if (lines.length === mostLines)
        return { lines: lines.with(-1, `${lines.at(-1)!.slice(0, width - 1)}…`), cut: true };
      const end = rest.length > width ? breakIn(rest, width) : width;
      lines.push(rest.slice(0, end));
      rest = rest.slice(end);
    } while (rest !== "");
  }
  return { lines, cut: false };
}

function place(
  items: readonly Item[],
  column: string,
  area: Omit<Rect, "height">,
  depth: number,
  opened: ReadonlySet<string>,
): Box[] {
  const { x, width } = area;
  let { y } = area;
  return items.flatMap((item) => {
    const key = `${column}/${item.id}`;
    const fit = (text: string, advance: number, mostLines: number): ReturnType<typeof wrap> =>
      wrap(text, Math.max(4, Math.floor((width - 2 * PADDING.x) / advance)), opened.has(key) ? 200 : mostLines);
    const text = fit(textOf(item), TEXT.advance, 6);
    const note = item.note ? fit(item.note, NOTE.advance, 3) : { lines: [], cut: false };
    const head = text.lines.length * TEXT.height + note.lines.length * NOTE.height + 2 * PADDING.y;
    const indent = width > COLUMN.least - 5 * INDENT ? INDENT : 1;
    const inner = place(
      item.children ?? [],
      column,
      { x: x + indent, y: y + head, width: width - 2 * indent },
      depth + 1,
      opened,
    );
    const height = inner.length > 0 ? bottomOf(inner) + INDENT - y : head;
    const box = {
      key,
      column,
      item,
      depth,
      x,
      y,
      width,
      height,
      lines: text.lines,
      note: note.lines,
      cut: text.cut || note.cut,
    };
    y += height + (depth === 0 ? ROW_GAP : ROW_GAP / 2);
    return [box, ...inner];
  });
}

function bottomOf(boxes: readonly Box[]): number {
  return boxes.reduce((most, { y, height }) => Math.max(most, y + height), TITLE_HEIGHT);
}

function wiresBetween(left: PlacedColumn, right: PlacedColumn): Wire[] {
  const sources = new Map(left.boxes.map((box) => [box.item.id, box]));
  const level = (box: Box): number => box.y + (box.item.children ? PADDING.y + TEXT.height / 2 : box.height / 2);
  const [start, end] = [left.x + left.width, right.x];
  const middle = (start + end) / 2;
  return right.boxes.flatMap((to) =>
    [...new Set([to.item.id, ...(to.item.from ?? [])])].flatMap((id) => {
      const from = sources.get(id);
      if (!from) return [];
      const [a, b] = [level(from), level(to)];
      const path = `M${from.x + from.width} ${a}H${start}C${middle} ${a} ${middle} ${b} ${end} ${b}H${to.x}`;
      return { key: `${from.key} ${to.key}`, path, element: from.item.element ?? to.item.element };
    }),
  );
}

/** `opened` holds the keys of the boxes that show all of a long text. */
export function layOut(frame: Frame, { widths, gap }: Grid, opened: ReadonlySet<string> = new Set()): Layout {
  let next = 0;
  const columns = frame.columns.map(({ key, title, items }) => {
    const [x, width] = [next, widths.get(key)!];
    next += width + gap;
    return { key, title, x, width, boxes: place(items, key, { x, y: TITLE_HEIGHT, width }, 0, opened) };
  });
  return {
    width: Math.max(0, next - gap),
    height: bottomOf(columns.flatMap(({ boxes }) => boxes)),
    columns,
    wires: columns.slice(1).flatMap((column, index) => wiresBetween(columns[index]!, column)),
  };
}
