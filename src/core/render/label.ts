import { byteLength, remembering, type Path } from "../base/index.ts";
import type { Line, Span } from "./line.ts";
import { attributeLabel, equalsAfter, UNKNOWN } from "./notes.ts";

const UNKNOWN_SPAN: Span = { text: UNKNOWN, style: "unknown" };

/** An attribute's name as it is printed. A plan prints a few names a great many times, so their spans are shared. */
export class Label {
  readonly bytes: number;
  private readonly text: string;
  private readonly path: Path;
  private readonly byWidth = new Map<number, Span>();
  private unknownRow: readonly Span[] = [];

  constructor(name: string) {
    this.text = attributeLabel(name);
    this.path = [name];
    this.bytes = byteLength(this.text);
  }

  /** Up to the equals sign, beside labels of at most `width` bytes. */
  span(width: number): Span {
    let span = this.byWidth.get(width);
    if (!span)
      this.byWidth.set(width, (span = { text: this.text + equalsAfter(width - Array.from(this.text).length) }));
    return span;
  }

  /** The line of a resource's own attribute that only apply can give. Half the lines of most plans are these. */
  unknownLine(address: string | undefined, margin: Span, width: number): Line {
    const label = this.span(width);
    if (this.unknownRow[0] !== margin || this.unknownRow[1] !== label) this.unknownRow = [margin, label, UNKNOWN_SPAN];
    return { spans: this.unknownRow, address, path: this.path, side: "after" };
  }
}

export const labelOf: (name: string) => Label = remembering((name) => new Label(name));
