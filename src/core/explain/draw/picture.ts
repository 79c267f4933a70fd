import { append, formatPath, type Path, type PathStep, type Range } from "../../base/index.ts";
import { SENSITIVE } from "../../render/index.ts";
import { isRecord, isSequence, keyedPartsOf, originKey, partsOf, type Value } from "../../values/index.ts";
import type { Hidden } from "../read/hidden.ts";
import type { Item } from "../step.ts";
import { Storyboard } from "./storyboard.ts";
import { excerpt } from "./window.ts";
import { brief, clip, isWorthShowing, shortType } from "./words.ts";

/** An object with more than this is most likely a whole resource. */
const MOST_ATTRIBUTES = 10;

/** A storyboard for any values at all, on which an element is followed from column to column by its origin. */
export class Picture {
  readonly board = new Storyboard();
  /** While this is set, no value and no source is shown: the parts of a sensitive value carry no mark of their own. */
  secret = false;
  private readonly hidden: Pick<Hidden, "hides" | "mask">;
  private readonly read: (range: Range) => string;
  private readonly ids = new Map<string, string>();
  private made = 0;

  constructor(hidden: Pick<Hidden, "hides" | "mask">, read: (range: Range) => string) {
    this.hidden = hidden;
    this.read = read;
  }

  hides(value: Value): boolean {
    return this.hidden.hides(value) || (this.secret && value.kind !== "unknown");
  }

  /** An object begins with the attributes named in `first`. A large one, such as a resource, goes on with what is known. */
  text(value: Value, width?: number, first: readonly string[] = []): string {
    const known =
      isRecord(value) && value.entries.size > MOST_ATTRIBUTES
        ? [...value.entries].filter(([, part]) => part.origin?.source === "configuration" && part.kind !== "unknown")
        : [];
    return this.secret && value.kind !== "unknown"
      ? SENSITIVE
      : brief(value, width, [...first, ...known.map(([name]) => name)], this.hidden.hides);
  }

  /** The source as it stands, with sensitive literals blotted out. */
  source(range: Range): string {
    const text = this.hidden.mask(this.read(range), range);
    return this.secret
      ? text.replaceAll(/"(?:[^"\\\n]|\\.)*"/g, (quoted) => `"${"•".repeat(quoted.length - 2)}"`)
      : text;
  }

  /** The source on one short line. */
  quote(range: Range, width: number = 60): string {
    return clip(this.source(range).replaceAll(/•+/g, "•••").replaceAll(/\s+/g, " ").trim(), width);
  }

  /** Starts a column. Its items are joined to those of `before` that they come from. */
  side(before?: Side): Side {
    return new Side(this, before);
  }

  /** Values of one origin have one id throughout the story. */
  idOf(origin: string | undefined): string {
    const id = (origin && this.ids.get(origin)) ?? `v${this.made++}`;
    if (origin) this.ids.set(origin, id);
    return id;
  }
}

export interface Look extends Partial<Pick<Item, "note" | "state" | "from">> {
  /** The key that it has in the map or object around it. */
  readonly name?: string;
  /** How many levels of it are drawn as containers. */
  readonly depth?: number;
  /** Parts that must be in view, each with how it is marked. */
  readonly marked?: readonly Marked[];
  /** Whether to open an object inside it, which is otherwise drawn on one line. */
  readonly opens?: (record: Value) => boolean;
  /** How to mark a part that is drawn on one line. */
  readonly leaf?: (part: Value) => Partial<Item> | undefined;
}

export interface Marked extends Partial<Pick<Item, "note" | "state" | "from">> {
  readonly path: Path;
}

/** With more elements than this, each is drawn on one line, whatever it holds. */
const MOST_OPENED = 4;
/** How many of the parts of a value that is drawn on one line are remembered as being inside it. */
const MOST_HELD = 40;

function keyOf({ origin }: Value): string | undefined {
  return origin && originKey(origin);
}

/** One column in the making. */
export class Side {
  private readonly picture: Picture;
  private readonly before: Side | undefined;
  private readonly used = new Set<string>();
  /** By origin, the item that is or holds that value. */
  private readonly holders = new Map<string, string>();
  /** By text, for what a function makes anew from a key or an equal element. */
  private readonly leaves = new Map<string, string[]>();
  private readonly keys = new Map<string, string[]>();

  constructor(picture: Picture, before?: Side) {
    this.picture = picture;
    this.before = before;
  }

  item(value: Value, look: Look = {}): Item {
    const { name, depth = 3, marked = [], opens, leaf, ...own } = look;
    const { picture } = this;
    const [key, hidden] = [keyOf(value), picture.hides(value)];
    const usual = picture.idOf(key);
    const id = this.used.has(usual) ? picture.idOf(undefined) : usual;
    this.used.add(id);
    if (key && id === usual) this.holders.set(key, id);
    const { path: _, ...mark } = marked.find(({ path }) => path.length === 0) ?? {};
    const label = name === undefined ? "" : clip(formatPath([name]).replace(/^\[(.*)\]$/s, "$1"), 32);
    if (name !== undefined) append(this.keys, JSON.stringify(name), id);

    const parts = hidden || depth === 0 ? [] : shownParts(value, marked);
    if (parts.length > 0) {
      const draw = ([step, part]: (typeof parts)[number]): Item => {
        const inside = marked.flatMap((each) => (each.path[0] === step ? { ...each, path: each.path.slice(1) } : []));
        const holdsMark = inside.some(({ path }) => path.length > 0);
        const isOpen = holdsMark || (parts.length <= MOST_OPENED && (isSequence(part) || !!opens?.(part)));
        const partName = typeof step === "string" ? step : undefined;
        return this.item(part, {
          name: partName,
          depth: holdsMark ? Math.max(1, depth - 1) : isOpen ? depth - 1 : 0,
          marked: inside,
          opens,
          leaf,
        });
      };
      const matter = parts.flatMap(([step], index) => (marked.some(({ path }) => path[0] === step) ? index : []));
      const children = excerpt(id, parts, draw, matter);
      return { id, text: `${label && `${label}: `}${shortType(value.type)}`, children, ...own, ...mark };
    }

    const text = picture.text(value);
    if (!hidden) this.hold(value, id);
    if (!hidden && "value" in value) append(this.leaves, text, id);
    const named = name === undefined ? [] : (this.before?.leaves.get(JSON.stringify(name)) ?? []);
    const from = [...this.sourcesOf(value, id, text), ...named.slice(0, 1)];
    return {
      id,
      text: `${label && `${label} = `}${text}`,
      element: hidden ? undefined : picture.board.elementOf(value),
      state: value.kind === "unknown" ? "unknown" : undefined,
      from: from.length > 0 ? from : undefined,
      ...leaf?.(value),
      ...own,
      ...mark,
    };
  }

  /** Whether anything in these items is joined to the column before. */
  isJoined(items: readonly Item[]): boolean {
    return items.some(
      ({ id, from, children }) => !!from || !!this.before?.used.has(id) || this.isJoined(children ?? []),
    );
  }

  private hold(value: Value, id: string): void {
    const queue = [value];
    for (const whole of queue) {
      for (const part of partsOf(whole)) {
        if (queue.push(part) > MOST_HELD) return;
        const key = keyOf(part);
        if (key && !this.holders.has(key)) this.holders.set(key, id);
      }
    }
  }

  /** The item before that held it; failing that, those that held its parts, or that look the same. */
  private sourcesOf(value: Value, id: string, text: string): string[] {
    const { before } = this;
    if (!before) return [];
    const holderOf = (part: Value): string | [] => before.holders.get(keyOf(part) ?? "") ?? [];
    const holders = [value].flatMap(holderOf);
    const ofParts = holders.length > 0 ? holders : [...partsOf(value)].slice(0, MOST_OPENED).flatMap(holderOf);
    const found = ofParts.length > 0 ? ofParts : (before.leaves.get(text) ?? before.keys.get(text) ?? []);
    return [...new Set(found)].filter((source) => source !== id);
  }
}

/** A resource has dozens of attributes that nobody set, which would bury those that matter. */
function shownParts(value: Value, marked: readonly Marked[]): (readonly [PathStep, Value])[] {
  const parts = [...keyedPartsOf(value)];
  if (!isRecord(value) || parts.length <= MOST_ATTRIBUTES) return parts;
  const filled = parts.filter(([step, part]) => isWorthShowing(part) || marked.some(({ path }) => path[0] === step));
  return filled.length > 0 ? filled : parts;
}
