import type { Range } from "../../base/index.ts";
import { SENSITIVE } from "../../render/index.ts";
import { isRecord, isSensitive, isSequence, originKey, type Value } from "../../values/index.ts";
import { fingerprint } from "../read/compare.ts";
import type { Column, Item, Step, Story } from "../step.ts";
import { excerpt } from "./window.ts";
import { brief, clip, listing, shortType } from "./words.ts";

export type Drawn = Pick<Story, "steps" | "elements">;

const MOST_COLUMNS = 4;
const MOST_DEPTH = 3;

/**
 * Builds the steps of one story. Every value and every piece of source that a step shows passes through here, which
 * is what keeps sensitive values out of steps.
 */
export class Storyboard {
  private readonly secret: boolean;
  private readonly steps: Step[] = [];
  private readonly elements = new Map<string, Range | undefined>();
  private columns: readonly Column[] = [];
  private telling: readonly string[] = [];

  /** With `secret`, all values are hidden: the parts of a sensitive value carry no mark of their own. */
  constructor(secret: boolean = false) {
    this.secret = secret;
  }

  /** From now on, objects lead with the fields in which these differ. */
  tellApart(values: readonly Value[]): this {
    const records = values.slice(0, 50).filter(isRecord);
    const variety = (name: string): number =>
      new Set(records.map(({ entries }) => entries.has(name) && fingerprint(entries.get(name)!))).size;
    const names = [...(records[0]?.entries.keys() ?? [])].map((name) => ({ name, variety: variety(name) }));
    return this.leadWith(
      names
        .filter((field) => field.variety > 1)
        .toSorted((a, b) => b.variety - a.variety)
        .map(({ name }) => name),
    );
  }

  leadWith(fields: readonly string[]): this {
    this.telling = fields;
    return this;
  }

  text(value: Value): string {
    return this.secret && value.kind !== "unknown" ? SENSITIVE : brief(value, undefined, this.telling);
  }

  /** `a, b and c`, or the first few and a count. */
  list(values: readonly Value[]): string {
    return listing(values, values.some(isRecord) ? 2 : 4, (value) => this.text(value));
  }

  /** Text that is made from the values, such as their source or their hash. */
  derived(text: string, instead: string = SENSITIVE): string {
    return this.secret ? instead : clip(text.replaceAll(/(?<!\s)\s*\n\s*/g, " "), 80);
  }

  /** The colour of a written value, which its counterpart in the state can borrow. */
  elementOf(value: Value | undefined): string | undefined {
    const element = value?.origin?.range && originKey(value.origin);
    if (element) this.elements.set(element, value.origin?.range);
    return element;
  }

  item(id: string, value: Value, more: Partial<Item> = {}): Item {
    const element = this.elementOf(value);
    return { id, text: this.text(value), element, state: value.kind === "unknown" ? "unknown" : undefined, ...more };
  }

  /** A sequence as a container of its elements, to some depth. Their ids are `id.0`, `id.1` and so on. */
  nested(id: string, value: Value, more: Partial<Item> = {}, depth: number = MOST_DEPTH): Item {
    if (!isSequence(value) || isSensitive(value) || depth === 0) return this.item(id, value, more);
    const children = excerpt(id, value.items, (item, index) => this.nested(`${id}.${index}`, item, {}, depth - 1));
    return { id, text: value.kind === "tuple" ? "list" : shortType(value.type), children, ...more };
  }

  /** Adds a column, or redraws the one that has this key. The oldest column leaves a full frame. */
  column(key: string, title: string, items: readonly Item[]): this {
    const column = { key, title: clip(title), items };
    const drawn = this.columns.some((other) => other.key === key);
    this.columns = drawn
      ? this.columns.map((other) => (other.key === key ? column : other))
      : [...this.columns, column].slice(-MOST_COLUMNS);
    return this;
  }

  /** The next frame starts empty. */
  clear(): this {
    this.columns = [];
    return this;
  }

  /** Takes a picture of the columns as they stand. */
  step(key: string, label: string, caption: string, ...ranges: (Range | undefined)[]): this {
    const frame = { columns: this.columns };
    this.steps.push({ key, label, caption, ranges: ranges.filter((range) => range !== undefined), frame });
    return this;
  }

  /** Adds to the step that was taken last. */
  annotate(more: Pick<Step, "focus" | "bindings" | "into">): this {
    this.steps.push({ ...this.steps.pop()!, ...more });
    return this;
  }

  done(): Drawn {
    return { steps: this.steps, elements: [...this.elements].map(([element, range]) => ({ element, range })) };
  }
}
