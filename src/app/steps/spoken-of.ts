import type { Box, Layout } from "./layout.ts";

/**
 * The box that a step is about, to scroll to: one in the newest column that the caption quotes, else one that is
 * marked, else the column's first. Where several are quoted, a marked one comes first, and then the first in the caption.
 */
export function spokenOf({ columns }: Layout, caption: string): Box | undefined {
  const boxes = columns.at(-1)?.boxes ?? [];
  const isMarked = ({ item }: Box): boolean => item.state !== undefined && item.state !== "muted";
  const place = ({ item }: Box): number => (item.text.length > 2 ? caption.indexOf(item.text) : -1);
  const quoted = boxes.filter((box) => place(box) !== -1).toSorted((a, b) => place(a) - place(b));
  return quoted.find(isMarked) ?? boxes.find(isMarked) ?? quoted[0] ?? boxes[0];
}
