import type { Box, Layout } from "./layout.ts";

/** How one frame becomes the next. */
export interface Motion {
  /** Where each box of the new frame starts, by its key. One that is not here fades in. */
  readonly starts: ReadonlyMap<string, Box>;
  /** Copies of old boxes that fade out: on their way into the box that they merge with, or where they stand. */
  readonly ghosts: readonly { readonly box: Box; readonly into?: Box }[];
}

/** Finds an id in the given column of a layout, or else in the nearest one before it. */
function finder(layout: Layout, other: Layout): (id: string, column: string) => Box | undefined {
  const columns = layout.columns.map(({ key, boxes }) => ({
    key,
    boxes: new Map(boxes.map((box) => [box.item.id, box])),
  }));
  return (id, column) => {
    const own = columns.findIndex(({ key }) => key === column);
    const last = own === -1 ? other.columns.findIndex(({ key }) => key === column) : own;
    return columns.findLast(({ boxes }, index) => index <= last && boxes.has(id))?.boxes.get(id);
  };
}

function idsOf({ item }: Box): string[] {
  return [...new Set([item.id, ...(item.from ?? [])])];
}

export function motionBetween(before: Layout, after: Layout): Motion {
  const [inBefore, inAfter] = [finder(before, after), finder(after, before)];
  const oldBoxes = new Map(before.columns.flatMap(({ boxes }) => boxes.map((box) => [box.key, box])));
  const starts = new Map<string, Box>();
  const ghosts: { box: Box; into?: Box }[] = [];
  const used = new Set<Box>();
  for (const box of after.columns.flatMap(({ boxes }) => boxes)) {
    const old = oldBoxes.get(box.key);
    // What merged in an earlier step does not merge again.
    const ids = idsOf(box).filter((id) => id === box.item.id || !old?.item.from?.includes(id));
    const [first, ...merged] = ids.flatMap((id) => inBefore(id, box.column) ?? []);
    if (first) starts.set(box.key, first);
    for (const source of merged) ghosts.push({ box: source, into: box });
    for (const source of [first, ...merged]) if (source) used.add(source);
  }
  for (const box of oldBoxes.values()) {
    if (!used.has(box)) ghosts.push({ box, into: idsOf(box).flatMap((id) => inAfter(id, box.column) ?? [])[0] });
  }
  return { starts, ghosts };
}
