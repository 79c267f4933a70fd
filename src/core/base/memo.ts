import { Comparer } from "./identical.ts";

/** What was worked out for one thing, such as a resource instance, by the name of the step. */
export type Steps = Record<string, unknown>;

/** What one pass may take over from the same pass before an edit. A thing that it does not come to is forgotten. */
export class Memo {
  readonly comparer = new Comparer();
  /** For steps that go member by member, to which a false difference costs less than a thorough comparison. */
  readonly quickComparer = new Comparer(false);
  private readonly things = new Map<string, Steps>();
  private readonly earlier: ReadonlyMap<string, Steps> | undefined;
  /** Those of the pass that leads up to this one, such as the plan before an apply. */
  private readonly leading: ReadonlyMap<string, Steps> | undefined;

  constructor(earlier?: Memo, leading?: Memo) {
    this.leading = leading?.things;
    // A pass that never got under way, because of an error before it, forgets nothing.
    this.earlier = earlier?.things.size ? earlier.things : earlier?.earlier;
  }

  /** The caller reads what was kept in it, and writes what is to be. */
  of(address: string): Steps {
    let steps = this.things.get(address);
    if (!steps) this.things.set(address, (steps = this.earlier?.get(address) ?? {}));
    return steps;
  }

  /** What the pass that leads up to this one worked out. */
  ledUpTo(address: string): Readonly<Steps> | undefined {
    return this.leading?.get(address);
  }
}

/** The last memo of each kind of pass. */
export class Memos {
  private readonly last = new Map<string, Memo>();

  begin(pass: string, leading: string = ""): Memo {
    const memo = new Memo(this.last.get(pass), this.last.get(leading));
    this.last.set(pass, memo);
    return memo;
  }
}
