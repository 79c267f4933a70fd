import { Row } from "./row.ts";

/** Chains of causes can be as long as a configuration. Past this, two are taken to differ. */
const DEEPEST = 300;

/**
 * Compares plain data in every detail: for values that takes in their marks, origins and causes. A function is identical
 * only to itself. Collections that were found identical are remembered, so shared parts are compared once.
 */
export class Comparer {
  private readonly twins = new Map<object, object>();

  identical(a: unknown, b: unknown, depth: number = 0): boolean {
    if (Object.is(a, b)) return true;
    if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
    if (a.constructor !== b.constructor || depth > DEEPEST) return false;
    if (!(Symbol.iterator in a)) return this.sameFields(a as Fields, b as Fields, depth + 1);
    if (Array.isArray(a) && a.length === 0) return (b as unknown[]).length === 0;
    if (this.twins.get(b) === a) return true;
    const same = this.sameItems(itemsOf(a), itemsOf(b), depth + 1);
    if (same) this.twins.set(b, a);
    return same;
  }

  sameItems(a: readonly unknown[], b: readonly unknown[], depth: number = 0): boolean {
    if (a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!this.identical(a[index], b[index], depth)) return false;
    return true;
  }

  private sameFields(a: Fields, b: Fields, depth: number): boolean {
    for (const name in a) if (!this.identical(a[name], b[name], depth)) return false;
    for (const name in b) if (b[name] !== undefined && a[name] === undefined) return false;
    return true;
  }
}

type Fields = Readonly<Record<string, unknown>>;

function itemsOf(collection: object): readonly unknown[] {
  if (Array.isArray(collection)) return collection;
  if (collection instanceof Row) return [collection.columns, collection.parts];
  return collection instanceof Map ? [...collection.keys(), ...collection.values()] : [...(collection as Set<unknown>)];
}
