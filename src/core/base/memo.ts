import { Comparer } from "./identical.ts";

/** What was worked out for one thing, such as a resource instance, by the name of the step. */
export type Steps = Record<string, unknown>;

interface Thing {
  readonly steps: Steps;
  /** The first and the last pass that came to it. */
  readonly since: number;
  round: number;
}

/** What one pass may take over from the same pass before an edit. A thing that it does not come to is forgotten. */
export class Memo {
  readonly comparer = new Comparer();
  /** For steps that go member by member, to which a false difference costs less than a thorough comparison. */
  readonly quickComparer = new Comparer(false);
  private readonly things: Map<string, Thing>;
  /** Those of the pass that leads up to this one, such as the plan before an apply. */
  private readonly leading: ReadonlyMap<string, Thing> | undefined;
  private readonly round: number;
  private visited = 0;

  constructor(earlier?: Memo, leading?: Memo) {
    earlier?.forgetUnvisited();
    this.things = earlier?.things ?? new Map();
    this.leading = leading?.things;
    this.round = (earlier?.round ?? 0) + 1;
  }

  /** The caller reads what was kept in it, and writes what is to be. */
  of(address: string): Steps {
    let thing = this.things.get(address);
    if (!thing) this.things.set(address, (thing = { steps: {}, since: this.round, round: 0 }));
    if (thing.round !== this.round) this.visited++;
    thing.round = this.round;
    return thing.steps;
  }

  /** Whether a pass before an edit came to it. */
  knew(address: string): boolean {
    return (this.things.get(address)?.since ?? this.round) < this.round;
  }

  /** What the pass that leads up to this one worked out. */
  ledUpTo(address: string): Readonly<Steps> | undefined {
    return this.leading?.get(address)?.steps;
  }

  private forgetUnvisited(): void {
    // A pass that never got under way, because of an error before it, forgets nothing.
    if (this.visited === 0 || this.visited === this.things.size) return;
    this.things.forEach(({ round }, address) => round !== this.round && this.things.delete(address));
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
