import { Row, type Members } from "../../../base/index.ts";
import type { Replay, Take } from "./replay.ts";

type Input = ReadonlyMap<string, unknown> | undefined;

const STALE = Symbol();

/** What one pass last made of the members of a resource. It is changed in place, which spares the garbage collector. */
class Pass {
  readonly results: unknown[];
  /** By place. Most members have no assumption, event or cost, and need none. */
  takes: (Take<unknown, unknown> | undefined)[] | undefined = undefined;
  /** A copy of each input that is a row. */
  private readonly inputs: Input[];

  constructor(row: Row<unknown>, others: readonly Input[]) {
    this.results = row.parts.map(() => STALE);
    this.inputs = [row, ...others].map((input) => (input instanceof Row ? input.copy() : input));
  }

  /** Marks the results whose inputs have changed. False if the inputs cannot be compared by member. */
  follows(row: Row<unknown>, others: readonly Input[]): boolean {
    for (let index = 0; index <= others.length; index++) {
      const before = this.inputs[index];
      const now = index === 0 ? row : others[index - 1];
      if (before === now) continue;
      if (!(before instanceof Row && now instanceof Row) || before.columns !== now.columns) return false;
      const { parts, columns } = now;
      const kept = before.parts;
      for (let place = 0; place < parts.length; place++) {
        if (kept[place] === parts[place]) continue;
        kept[place] = parts[place];
        this.results[columns === row.columns ? place : row.columns.places.get(columns.names[place]!)!] = STALE;
      }
    }
    return true;
  }
}

export type Passes = Map<string, Pass>;

/** A member is untouched if its parts are the very objects that they were, which takes no look inside them. */
export class RememberedMembers implements Members {
  private readonly replay: Replay;
  private readonly passes: Passes;
  private isKept = true;

  constructor(replay: Replay, passes: Passes) {
    this.replay = replay;
    this.passes = passes;
  }

  map<Part, Result>(
    name: string,
    row: Row<Part>,
    others: readonly Input[],
    compute: (part: Part, name: string) => Result,
  ): Row<Result> {
    let pass = this.passes.get(name);
    if (!pass?.follows(row, others)) this.passes.set(name, (pass = new Pass(row, others)));
    const { results } = pass;
    const made = results.slice();
    let place = 0;
    const computeHere = (): Result => compute(row.parts[place]!, row.columns.names[place]!);
    for (; place < made.length; place++) {
      if (made[place] === STALE) made[place] = this.computed(pass, place, computeHere);
      else if (pass.takes?.[place]) this.replay.play(pass.takes[place]!);
    }
    return row.with(made as Result[]);
  }

  discard(): void {
    this.isKept = false;
  }

  private computed(pass: Pass, place: number, compute: () => unknown): unknown {
    this.isKept = true;
    const take = this.replay.take(undefined, compute);
    if (!this.isKept || !take.isSound) return take.result;
    if (take.spent || take.assumptions || take.events) (pass.takes ??= pass.results.map(() => undefined))[place] = take;
    else if (pass.takes) pass.takes[place] = undefined;
    return (pass.results[place] = take.result);
  }
}
