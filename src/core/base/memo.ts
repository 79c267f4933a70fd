import { Comparer } from "./identical.ts";

interface Kept {
  readonly inputs: readonly unknown[];
  readonly result: unknown;
}

/** What one pass may take over from the same pass before an edit. What it does not take over is forgotten. */
export class Memo {
  readonly comparer = new Comparer();
  readonly kept = new Map<string, Kept>();
  private readonly earlier: ReadonlyMap<string, Kept> | undefined;

  constructor(earlier?: Memo) {
    // A pass that never got under way, because of an error before it, forgets nothing.
    this.earlier = earlier?.kept.size ? earlier.kept : earlier?.earlier;
  }

  /** The result that the earlier pass kept under this name, if it came from identical inputs. */
  find(name: string, inputs: readonly unknown[]): unknown {
    const found = this.earlier?.get(name);
    if (!found || !this.comparer.sameItems(found.inputs, inputs)) return undefined;
    this.kept.set(name, found);
    return found.result;
  }

  keep(name: string, inputs: readonly unknown[], result: unknown): void {
    this.kept.set(name, { inputs, result });
  }
}

/** The last memo of each kind of pass. */
export class Memos {
  private readonly last = new Map<string, Memo>();

  begin(pass: string): Memo {
    const memo = new Memo(this.last.get(pass));
    this.last.set(pass, memo);
    return memo;
  }
}
