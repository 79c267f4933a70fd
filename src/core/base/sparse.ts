import type { Row } from "./row.ts";

type Columns = Row<unknown>["columns"];

/**
 * A map of some of a row's keys, or of positions written as text. It takes a third of the room of a `Map`, which counts
 * where each block of a large set has several.
 */
export class Sparse<Part> implements ReadonlyMap<string, Part> {
  readonly size: number;
  private readonly slots: readonly (Part | undefined)[];
  private readonly columns: Columns | undefined;

  constructor(slots: readonly (Part | undefined)[], columns?: Columns) {
    let size = 0;
    for (let place = 0; place < slots.length; place++) if (slots[place] !== undefined) size++;
    this.size = size;
    this.slots = slots;
    this.columns = columns;
  }

  /** What `partOf` gives for each part of the row, if anything. */
  static of<Whole, Part>(row: Row<Whole>, partOf: (whole: Whole) => Part | undefined): Sparse<Part> {
    return new Sparse(row.parts.map(partOf), row.columns);
  }

  get(key: string): Part | undefined {
    return this.slots[this.columns ? (this.columns.places.get(key) ?? this.slots.length) : Number(key)];
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  forEach(visit: (part: Part, key: string, map: this) => void): void {
    this.slots.forEach((part, place) => {
      if (part !== undefined) visit(part, this.columns?.names[place] ?? String(place), this);
    });
  }

  keys(): MapIterator<string> {
    return Array.from(this, ([key]) => key).values();
  }

  values(): MapIterator<Part> {
    return this.slots.filter((part) => part !== undefined).values();
  }

  entries(): MapIterator<[string, Part]> {
    const entries: [string, Part][] = [];
    this.forEach((part, key) => entries.push([key, part]));
    return entries.values();
  }

  [Symbol.iterator](): MapIterator<[string, Part]> {
    return this.entries();
  }
}
