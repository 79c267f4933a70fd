import type { Span } from "./line.ts";
import { attributeLabel, byteLength, equalsAfter } from "./notes.ts";

/** An attribute's name as it is printed. A plan prints a few names a great many times, so their spans are shared. */
class Label {
  readonly bytes: number;
  private readonly text: string;
  private readonly byWidth = new Map<number, Span>();

  constructor(name: string) {
    this.text = attributeLabel(name);
    this.bytes = byteLength(this.text);
  }

  /** Up to the equals sign, beside labels of at most `width` bytes. */
  span(width: number): Span {
    let span = this.byWidth.get(width);
    if (!span)
      this.byWidth.set(width, (span = { text: this.text + equalsAfter(width - Array.from(this.text).length) }));
    return span;
  }
}

/** The names of an object's attributes are the user's own, and so without number. */
const MOST_LABELS = 5_000;
const labels = new Map<string, Label>();

export function labelOf(name: string): Label {
  let label = labels.get(name);
  if (!label) {
    if (labels.size === MOST_LABELS) labels.clear();
    labels.set(name, (label = new Label(name)));
  }
  return label;
}
