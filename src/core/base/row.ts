/** The keys of many rows. */
interface Columns {
  readonly names: readonly string[];
  readonly places: ReadonlyMap<string, number>;
}

/**
 * A map that shares its keys with its copies. A resource has dozens of attributes and is copied at each stage of a
 * plan, which for a row is the copy of one array.
 */
export class Row<Part> implements ReadonlyMap<string, Part> {
  readonly columns: Columns;
  readonly parts: Part[];
  #summary: unknown;

  private constructor(columns: Columns, parts: Part[]) {
    this.columns = columns;
    this.parts = parts;
  }

  static of<Part>(entries: ReadonlyMap<string, Part>): Row<Part> {
    if (entries instanceof Row) return entries as Row<Part>;
    const names = [...entries.keys()];
    return new Row({ names, places: new Map(names.map((name, place) => [name, place])) }, [...entries.values()]);
  }

  get size(): number {
    return this.parts.length;
  }

  has(name: string): boolean {
    return this.columns.places.has(name);
  }

  get(name: string): Part | undefined {
    const place = this.columns.places.get(name);
    return place === undefined ? undefined : this.parts[place];
  }

  /** The row must have this key. */
  set(name: string, part: Part): void {
    this.parts[this.columns.places.get(name)!] = part;
  }

  /** A row with the same keys. */
  with<Other>(parts: Other[]): Row<Other> {
    return new Row(this.columns, parts);
  }

  copy(): Row<Part> {
    return this.with(this.parts.slice());
  }

  map<Other>(change: (part: Part, name: string) => Other): Row<Other> {
    const { names } = this.columns;
    return this.with(this.parts.map((part, place) => change(part, names[place]!)));
  }

  /** With each part replaced. It is the very same row if none changes. */
  changed(change: (part: Part, name: string) => Part): Row<Part> {
    const { parts } = this;
    const { names } = this.columns;
    let copy: Part[] | undefined;
    for (let place = 0; place < parts.length; place++) {
      const part = change(parts[place]!, names[place]!);
      if (part !== parts[place]) (copy ??= parts.slice())[place] = part;
    }
    return copy ? this.with(copy) : this;
  }

  /** Is worked out once, so the row must be finished, and be summarised in one way only. */
  summary<Summary>(summarise: (parts: readonly Part[]) => Summary): Summary {
    return (this.#summary ??= summarise(this.parts)) as Summary;
  }

  forEach(visit: (part: Part, name: string, row: this) => void): void {
    const { parts } = this;
    const { names } = this.columns;
    for (let place = 0; place < parts.length; place++) visit(parts[place]!, names[place]!, this);
  }

  keys(): MapIterator<string> {
    return this.columns.names.values();
  }

  values(): MapIterator<Part> {
    return this.parts.values();
  }

  entries(): MapIterator<[string, Part]> {
    return this.parts.map((part, place): [string, Part] => [this.columns.names[place]!, part]).values();
  }

  [Symbol.iterator](): MapIterator<[string, Part]> {
    return this.entries();
  }
}

/** A copy in which the parts can be replaced, but none added. */
export function editable<Part>(entries: ReadonlyMap<string, Part>): Row<Part> | Map<string, Part> {
  return entries instanceof Row ? entries.copy() : new Map(entries);
}
