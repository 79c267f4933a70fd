import { compareText, goQuote } from "../../../base/index.ts";
import { valueSpan, type Line, type Span } from "../../../render/index.ts";
import { formatGeneral } from "../../../values/index.ts";
import type { Difference } from "../bridge/differences.ts";
import { isBlank, type Property } from "../bridge/properties.ts";

type Edit = "create" | "delete" | "update";

const SYMBOLS: Readonly<Record<Edit, string>> = { create: "+", delete: "-", update: "~" };

function sortedKeys(keys: Iterable<string | number>): string[] {
  return Array.from(keys, String).toSorted(compareText);
}

function widest(keys: readonly string[]): number {
  return keys.reduce((width, key) => Math.max(width, key.length), 0);
}

/** Prints properties as `pulumi preview --diff` does: four spaces a level, of which a symbol takes the last two. */
export class PropertyPrinter {
  private readonly lines: Line[];
  private readonly addressOf: (property: Property) => Pick<Line, "address" | "path">;
  private readonly unknownText: string;

  constructor(lines: Line[], unknownText: string, addressOf: PropertyPrinter["addressOf"]) {
    this.lines = lines;
    this.unknownText = unknownText;
    this.addressOf = addressOf;
  }

  /** With `marked`, each line has the symbol of `edit`. */
  object(properties: ReadonlyMap<string, Property>, depth: number, edit: Edit, marked: boolean): void {
    const keys = sortedKeys(properties.keys());
    const width = widest(keys);
    for (const key of keys) {
      const property = properties.get(key)!;
      if (!isBlank(property))
        this.whole(this.title(`${key.padEnd(width)}: `, depth, marked && edit), property, depth, edit, marked);
    }
  }

  differences(differences: ReadonlyMap<string | number, Difference>, depth: number): void {
    const keys = sortedKeys(differences.keys());
    const width = widest(keys);
    for (const key of keys)
      this.difference((edit) => this.title(`${key.padEnd(width)}: `, depth, edit), differences.get(key)!, depth);
  }

  private title(label: string, depth: number, edit: Edit | false, inset: string = ""): Span[] {
    const indent = "    ".repeat(depth);
    if (!edit) return [{ text: indent + inset + label }];
    return [{ text: indent.slice(2) }, { text: SYMBOLS[edit], style: edit }, { text: ` ${inset}${label}` }];
  }

  private add(spans: readonly Span[], property?: Property, edit?: Edit): void {
    this.lines.push(
      property ? { spans, ...this.addressOf(property), side: edit === "delete" ? "before" : "after" } : { spans },
    );
  }

  private scalar({ value, path }: Property): Span {
    const isElement = typeof path.at(-1) === "number";
    if (value.kind === "unknown") return valueSpan(this.unknownText, value, isElement, "unknown");
    if (value.kind === "string") return valueSpan(goQuote(value.value), value, isElement);
    if (value.kind === "number") return valueSpan(formatGeneral(value.value), value, isElement);
    return valueSpan(value.kind === "bool" ? String(value.value) : "<null>", value, isElement);
  }

  private whole(title: readonly Span[], property: Property, depth: number, edit: Edit, marked: boolean): void {
    const { items, entries } = property;
    const brackets = items ? "[]" : "{}";
    if (!items && !entries) return this.add([...title, this.scalar(property)], property, edit);
    if (isBlank(property)) return this.add([...title, { text: brackets }], property, edit);
    this.add([...title, { text: brackets[0]! }], property, edit);
    if (entries) this.object(entries, depth + 1, edit, marked);
    items?.forEach((item, index) =>
      this.whole(this.title(`[${index}]: `, depth, marked && edit, "    "), item, depth + 1, edit, marked),
    );
    this.add(this.title(brackets[1]!, depth, false));
  }

  private difference(title: (edit: Edit) => Span[], { old, next, parts }: Difference, depth: number): void {
    const isScalar = (property: Property | undefined): property is Property =>
      property !== undefined && !property.items && !property.entries && !isBlank(property);
    if (parts && next) {
      this.add([...title("update"), { text: next.items ? "[" : "{" }], next);
      if (next.items) this.items(parts, depth);
      else this.differences(parts, depth + 1);
      this.add(this.title(next.items ? "]" : "}", depth, false));
    } else if (isScalar(old) && isScalar(next)) {
      this.add([...title("update"), this.scalar(old), { text: " => ", style: "update" }, this.scalar(next)], next);
    } else {
      if (old && (!next || !isBlank(old))) this.whole(title("delete"), old, depth, "delete", true);
      if (next && (!old || !isBlank(next))) this.whole(title("create"), next, depth, "create", true);
    }
  }

  /** The bridge gives only the changed paths, so an untouched index before a changed one has nothing to show. */
  private items(parts: ReadonlyMap<string | number, Difference>, depth: number): void {
    const last = Number([...parts.keys()].at(-1));
    for (let index = 0; index <= last; index++) {
      const part = parts.get(index);
      if (part) this.difference((edit) => this.title(`[${index}]: `, depth + 1, edit), part, depth + 2);
      else this.add(this.title(`[${index}]: <null>`, depth + 1, false));
    }
  }
}
