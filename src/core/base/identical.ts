import { Row } from "./row.ts";

/** Chains of causes can be as long as a configuration. Past this, two are taken to differ. */
const DEEPEST = 300;

/**
 * Compares plain data in every detail: for values that takes in their marks, origins and causes. A function or a
 * range is identical only to itself. Collections that were found identical are remembered, so shared parts are
 * compared once.
 */
export class Comparer {
  private readonly twins = new Map<object, object>();
  /** Where rows of each kind differed last. An edit that changes the tags of one resource often changes those of the next. */
  private readonly suspects = new Map<object, number>();
  private readonly isThorough: boolean;

  /** Unless it is thorough, two collections other than rows differ if they are not the very same object. */
  constructor(isThorough: boolean = true) {
    this.isThorough = isThorough;
  }

  identical(a: unknown, b: unknown, depth: number = 0): boolean {
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return Object.is(a, b);
    if (a === b) return true;
    if (a.constructor !== b.constructor || depth > DEEPEST) return false;
    if (a.constructor === Object) return this.sameFields(a as Fields, b as Fields, depth + 1);
    if (Array.isArray(a) && a.length <= 1) return this.sameItems(a, b as unknown[], depth + 1);
    if (!this.isThorough) return a instanceof Row && this.sameRows(a, b as Row<unknown>, depth);
    if (this.twins.get(b) === a) return true;
    const same = this.sameInside(a, b, depth + 1);
    if (same) this.twins.set(b, a);
    return same;
  }

  sameItems(a: readonly unknown[], b: readonly unknown[], depth: number = 0): boolean {
    return a.length === b.length && this.firstDifference(a, b, depth) === -1;
  }

  private sameInside(a: object, b: object, depth: number): boolean {
    if (a instanceof Row) return this.sameRows(a, b as Row<unknown>, depth);
    if (Symbol.iterator in a) return this.sameItems(itemsOf(a), itemsOf(b), depth);
    return this.sameFields(a as Fields, b as Fields, depth);
  }

  private sameRows(a: Row<unknown>, b: Row<unknown>, depth: number): boolean {
    const suspect = this.suspects.get(b.columns) ?? 0;
    if (!this.identical(a.parts[suspect], b.parts[suspect], depth)) return false;
    if (!this.identical(a.columns.names, b.columns.names, depth)) return false;
    const place = this.firstDifference(a.parts, b.parts, depth, suspect);
    if (place !== -1) this.suspects.set(b.columns, place);
    return place === -1;
  }

  private firstDifference(a: readonly unknown[], b: readonly unknown[], depth: number, skipped: number = -1): number {
    for (let index = 0; index < a.length; index++) {
      if (index !== skipped && !this.identical(a[index], b[index], depth)) return index;
    }
    return -1;
  }

  private sameFields(a: Fields, b: Fields, depth: number): boolean {
    for (const name in a) {
      // Two ranges that are equal now can part with the next edit, unless their text is no file, as `<console>` is not.
      if (name === "end" && !String(a.file).endsWith(">")) return false;
      if (!this.identical(a[name], b[name], depth)) return false;
    }
    for (const name in b) if (b[name] !== undefined && a[name] === undefined) return false;
    return true;
  }
}

type Fields = Readonly<Record<string, unknown>>;

function itemsOf(collection: object): readonly unknown[] {
  if (Array.isArray(collection)) return collection;
  return collection instanceof Map ? [...collection.keys(), ...collection.values()] : [...(collection as Set<unknown>)];
}
