import type { Frame, Item } from "../../core/light.ts";

/** A list up to this long is shown whole. */
const LONG = 14;
const FOLLOWED = 6;

function listsIn(items: readonly Item[]): (readonly Item[])[] {
  return [items, ...items.flatMap(({ children }) => (children ? listsIn(children) : []))];
}

function longLists(frames: readonly Frame[], long: number): (readonly Item[])[] {
  const lists = frames.flatMap(({ columns }) => columns.flatMap(({ items }) => listsIn(items)));
  return lists.filter(({ length }) => length > long);
}

export function isLong(frames: readonly Frame[]): boolean {
  return longLists(frames, LONG).length > 0;
}

/** The items that something happens to come first, then those that lead a list. */
function idsToFollow(lists: readonly (readonly Item[])[], count: number): Set<string> {
  const notable = lists.flat().filter(({ state, from }) => (state && state !== "muted") || (from?.length ?? 0) > 0);
  const candidates = [...notable, ...lists.flatMap((list) => list.slice(0, 1)), ...(lists[0] ?? [])];
  const ids = new Set<string>();
  for (const { id, from = [] } of candidates) {
    if (ids.size >= count) break;
    for (const each of [id, ...from.slice(0, count)]) ids.add(each);
  }
  return ids;
}

/** Follows the same few items through all frames, and folds each run of the others into a count. */
export function abridge(frames: readonly Frame[], count = FOLLOWED): Frame[] {
  const long = Math.max(LONG, count);
  const followed = idsToFollow(longLists(frames, long), count);

  function shorten(items: readonly Item[], column: string): Item[] {
    const strangers = !items.some(({ id }) => followed.has(id));
    const kept: Item[] = [];
    let skipped = 0;
    items.forEach((item, index) => {
      if (items.length <= long || followed.has(item.id) || (strangers && index < count)) {
        kept.push(item.children ? { ...item, children: shorten(item.children, column) } : item);
        skipped = 0;
        return;
      }
      if (skipped++ > 0) kept.pop();
      kept.push({ id: `${column} up to ${item.id}`, text: `… ${skipped} more`, state: "muted" });
    });
    return kept;
  }

  return frames.map(({ columns }) => ({
    columns: columns.map((column) => ({ ...column, items: shorten(column.items, column.key) })),
  }));
}
