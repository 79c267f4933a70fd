import type { Item, Step } from "../../core/light.ts";

export interface CaptionPart {
  readonly text: string;
  readonly element?: string;
}

/** A longer value stays uncoloured: the values go into a pattern, and a pattern's size is limited. */
const LONGEST_VALUE = 1_000;

function flatten(items: readonly Item[]): Item[] {
  return items.flatMap((item) => [item, ...flatten(item.children ?? [])]);
}

/** Cuts a caption at the values that it quotes from the frame, so that they can take their colours. */
export function captionParts({ caption, frame }: Step): CaptionPart[] {
  const elements = new Map<string, string>();
  for (const { text, element } of flatten(frame.columns.flatMap(({ items }) => items))) {
    // A bare number or word could as well be part of the sentence.
    const distinct = /[^\w\s]/.test(text) && text.length > 2 && text.length <= LONGEST_VALUE;
    if (element && distinct && !elements.has(text) && caption.includes(text)) elements.set(text, element);
  }
  if (elements.size === 0) return [{ text: caption }];
  const values = [...elements.keys()]
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replaceAll(/[^\w\s]/g, "\\$&"));
  return caption
    .split(new RegExp(`(?<!\\w)(${values.join("|")})(?!\\w)`))
    .map((text) => ({ text, element: elements.get(text) }));
}

/** How long a step is shown when it plays: time to watch it move, and to read. */
export function readingTime({ caption }: Step): number {
  return Math.min(7000, 1400 + caption.length * 25);
}
