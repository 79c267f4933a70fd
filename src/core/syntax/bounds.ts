import { checkLimit } from "../base/index.ts";

/** Foreign text can hold a mistake in every character, and nobody reads further than this. */
export const MOST_DIAGNOSTICS = 500;

/** A link in a chain such as `a + b + c` deepens the tree too, though people do not think of it as nesting. */
const LINK = 0.1;

/** Holds a tree under the nesting limit while it is parsed, so that everything after may walk it by recursion. */
export class Depth {
  private level = 0;
  private deepest = 0;

  /** The result is to be given to `leave`. */
  enter(): number {
    const outer = this.deepest;
    this.deepest = ++this.level;
    checkLimit("nesting", this.level);
    return outer;
  }

  leave(outer: number): void {
    this.level--;
    if (outer > this.deepest) this.deepest = outer;
  }

  /** What has been parsed at this level becomes the child of a new node. */
  link(): void {
    this.deepest += LINK;
    checkLimit("nesting", this.deepest);
  }
}
