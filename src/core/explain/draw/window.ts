import type { Item } from "../step.ts";

/** More items than this do not fit a column, nor a reader's head. */
const MOST_SHOWN = 10;

/** What to draw of a collection: all of a short one; of a long one, those that matter and then the first few. */
export function choose<Element>(
  all: readonly Element[],
  matter: readonly (Element | undefined)[] = [],
): ReadonlySet<Element> {
  if (all.length <= MOST_SHOWN) return new Set(all);
  const chosen = new Set<Element>();
  for (const entry of matter) if (entry !== undefined && chosen.size < MOST_SHOWN - 4) chosen.add(entry);
  for (const entry of all.slice(0, 2)) chosen.add(entry);
  for (const entry of all.slice(0, 4)) if (chosen.size < 4) chosen.add(entry);
  return chosen;
}

/** The chosen entries as items, with one quiet item for each run that is left out. `key` keeps those apart. */
export function windowed<Element>(
  key: string,
  entries: readonly Element[],
  chosen: ReadonlySet<Element>,
  draw: (entry: Element, position: number) => Item,
): Item[] {
  const items: Item[] = [];
  let skipped = 0;
  const closeGap = (): void => {
    if (skipped > 0) items.push({ id: `${key}…${items.length}`, text: `… ${skipped} more`, state: "muted" });
    skipped = 0;
  };
  for (const [position, entry] of entries.entries()) {
    if (!chosen.has(entry)) {
      skipped++;
      continue;
    }
    closeGap();
    items.push(draw(entry, position));
  }
  closeGap();
  return items;
}

/** `windowed`, for a column that makes its own choice. `matter` holds positions. */
export function excerpt<Element>(
  key: string,
  entries: readonly Element[],
  draw: (entry: Element, position: number) => Item,
  matter: readonly number[] = [],
): Item[] {
  const positions = entries.map((_, position) => position);
  return windowed(key, positions, choose(positions, matter), (position) => draw(entries[position]!, position));
}
