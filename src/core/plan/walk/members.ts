import { Row, type Members } from "../../base/index.ts";
import type { Replay, Take } from "./replay.ts";

type Input = ReadonlyMap<string, unknown> | undefined;

/** The last time that one pass went over the members of a resource. */
interface Pass {
  readonly row: Row<unknown>;
  readonly others: readonly Input[];
  readonly results: readonly unknown[];
  /** By place. Most members have no assumption, event or cost, and need none. */
  readonly takes: readonly (Take<unknown, unknown> | undefined)[] | undefined;
}

export type Passes = Record<string, Pass | undefined>;

const STALE = Symbol();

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
    pass: string,
    row: Row<Part>,
    others: readonly Input[],
    compute: (part: Part, name: string) => Result,
  ): Row<Result> {
    const { replay, passes } = this;
    const last = passes[pass];
    const results = (last && reusable(last, row, others)) ?? row.parts.map(() => STALE);
    let takes: Take<unknown, unknown>[] | undefined;
    for (let place = 0; place < results.length; place++) {
      let take = last?.takes?.[place];
      if (results[place] === STALE || take?.isSound === false) {
        this.isKept = true;
        take = replay.take(undefined, () => compute(row.parts[place]!, row.columns.names[place]!));
        results[place] = take.result;
        if (!this.isKept) take = { ...take, isSound: false };
        else if (take.isSound && !(take.spent || take.assumptions || take.events)) continue;
      } else if (take) replay.play(take);
      if (take) (takes ??= new Array(results.length))[place] = take;
    }
    passes[pass] = { row, others, results, takes };
    return row.with(results as Result[]);
  }

  discard(): void {
    this.isKept = false;
  }
}

/** The earlier results, with the touched ones marked stale. Undefined if the inputs cannot be compared by member. */
function reusable(last: Pass, row: Row<unknown>, others: readonly Input[]): unknown[] | undefined {
  const results = last.results.slice();
  function compare(before: Input, now: Input): boolean {
    if (before === now) return true;
    if (!(before instanceof Row && now instanceof Row) || before.columns !== now.columns) return false;
    for (let place = 0; place < now.parts.length; place++) {
      if (before.parts[place] === now.parts[place]) continue;
      const own = row.columns.places.get(now.columns.names[place]!);
      if (own !== undefined) results[own] = STALE;
    }
    return true;
  }
  return compare(last.row, row) && others.every((now, index) => compare(last.others[index], now)) ? results : undefined;
}
