import type { Range } from "../base/index.ts";

type Fields = Record<string, unknown>;
type OwnRange = { -readonly [Key in keyof Range]: Range[Key] };

/** A copy of part of a syntax tree, with ranges of its own. */
export class MovableCopy<Tree> {
  readonly tree: Tree;
  private readonly ranges: OwnRange[] = [];
  private shift = 0;

  /** It is made of as much of `earlier` as can be. That must be the tree of a copy which is no longer used. */
  constructor(original: Tree, earlier: Tree | undefined) {
    this.tree = this.revised(earlier, original) as Tree;
  }

  /** Moves the ranges to this far from those of the original. */
  shiftedBy(shift: number): Tree {
    const distance = shift - this.shift;
    this.shift = shift;
    if (distance === 0) return this.tree;
    for (const range of this.ranges) {
      range.start += distance;
      range.end += distance;
    }
    return this.tree;
  }

  private revised(own: unknown, original: unknown): unknown {
    if (typeof original !== "object" || original === null) return original;
    if (Array.isArray(original)) return this.revisedItems(Array.isArray(own) ? own : undefined, original);
    const fields = own?.constructor === Object ? (own as Fields) : undefined;
    return isRange(original) ? this.moved(fields, original) : this.revisedFields(fields, original as Fields);
  }

  private moved(own: Fields | undefined, { file, start, end }: Range): OwnRange {
    const range: OwnRange = own && isRange(own) ? own : { file, start, end };
    range.start = start;
    range.end = end;
    this.ranges.push(range);
    return range;
  }

  private revisedItems(own: readonly unknown[] | undefined, original: readonly unknown[]): unknown {
    const items = original.map((item, index) => this.revised(own?.[index], item));
    return own?.length === items.length && items.every((item, index) => item === own[index]) ? own : items;
  }

  private revisedFields(own: Fields | undefined, original: Fields): unknown {
    const fields = { ...original };
    let isOwn = own !== undefined && Object.keys(own).length === Object.keys(original).length;
    for (const name in original) {
      const part = this.revised(own?.[name], original[name]);
      isOwn &&= part === own![name];
      fields[name] = part;
    }
    return isOwn ? own : fields;
  }
}

function isRange(part: object): part is Range {
  return (part as Partial<Range>).end !== undefined;
}
