export interface Ordered<Item> {
  /** Each item after all that it needs, and otherwise as given. */
  readonly order: readonly Item[];
  /** Groups of two or more items that need each other. */
  readonly cycles: readonly (readonly Item[])[];
}

interface Visit<Item> {
  readonly item: Item;
  readonly needs: readonly Item[];
  /** Its place on the stack of items that are not yet ordered, and the earliest place that it can reach. */
  readonly place: number;
  earliest: number;
  next: number;
  ordered: boolean;
}

/** Tarjan's algorithm, with a stack of its own so that a chain of any length fits. */
export function dependencyOrder<Item>(items: Iterable<Item>, needsOf: (item: Item) => readonly Item[]): Ordered<Item> {
  const order: Item[] = [];
  const cycles: Item[][] = [];
  const visits = new Map<Item, Visit<Item>>();
  const waiting: Visit<Item>[] = [];
  const trail: Visit<Item>[] = [];

  function enter(item: Item): void {
    const place = waiting.length;
    const visit = { item, needs: needsOf(item), place, earliest: place, next: 0, ordered: false };
    visits.set(item, visit);
    waiting.push(visit);
    trail.push(visit);
  }

  function leave(visit: Visit<Item>): void {
    trail.pop();
    if (visit.earliest < visit.place) {
      const parent = trail.at(-1)!;
      parent.earliest = Math.min(parent.earliest, visit.earliest);
      return;
    }
    const group = waiting.splice(visit.place);
    for (const member of group) {
      member.ordered = true;
      order.push(member.item);
    }
    if (group.length > 1) cycles.push(group.map((member) => member.item));
  }

  for (const start of items) {
    if (!visits.has(start)) enter(start);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      if (visit.next === visit.needs.length) {
        leave(visit);
        continue;
      }
      const needed = visit.needs[visit.next++]!;
      const seen = visits.get(needed);
      if (!seen) enter(needed);
      else if (!seen.ordered) visit.earliest = Math.min(visit.earliest, seen.place);
    }
  }
  return { order, cycles };
}
