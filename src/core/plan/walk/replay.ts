import type { Assumption, Memo, Site, Work } from "../../base/index.ts";
import type { PlanEvent } from "../events.ts";

/** All that one step of a walk did. */
interface Take<Result> {
  readonly result: Result;
  readonly spent: number;
  readonly assumptions: readonly Assumption[];
  readonly events: readonly PlanEvent[];
  /** One for each event. */
  readonly sites: readonly Site[];
}

/**
 * Lets a walk skip the costly steps that an edit has not touched. A step whose inputs are as they were gives its earlier
 * result, and its assumptions, events and cost are played back, so that nothing after it can tell.
 */
export class Replay {
  /** Steps must do their work through this. */
  readonly work: Work<PlanEvent>;
  readonly memo: Memo | undefined;
  private taking: { assumptions: Assumption[]; events: PlanEvent[]; sites: Site[] } | undefined;

  constructor(work: Work<PlanEvent>, memo: Memo | undefined) {
    const { budget, assume, trace, site } = work;
    this.memo = memo;
    this.work = !memo
      ? work
      : {
          budget,
          assume: (assumption) => {
            this.taking?.assumptions.push(assumption);
            assume(assumption);
          },
          trace:
            trace &&
            ((event, at) => {
              // This one has a range that is worked out from others, and would not move with them.
              if (event.kind === "set-indexed") this.discard();
              this.taking?.events.push(event);
              this.taking?.sites.push(at);
              trace(event, at);
            }),
          site,
        };
  }

  /** `inputs` must be all that `compute` depends on, apart from what `holds` checks. Steps do not nest. */
  step<Result>(
    address: string,
    name: string,
    inputs: readonly unknown[],
    compute: () => Result,
    holds: (earlier: Result) => boolean = () => true,
  ): Result {
    const { memo, work } = this;
    if (!memo) return compute();
    const earlier = memo.find(address, name, inputs) as Take<Result> | undefined;
    if (earlier && holds(earlier.result)) {
      work.budget.spend(earlier.spent);
      earlier.assumptions.forEach(work.assume);
      earlier.events.forEach((event, index) => work.trace!(event, earlier.sites[index]!));
      return earlier.result;
    }
    const before = work.budget.spent;
    this.taking = { assumptions: [], events: [], sites: [] };
    const result = compute();
    if (this.taking) {
      const { assumptions, events, sites } = this.taking;
      memo.keep(address, name, inputs, { result, spent: work.budget.spent - before, assumptions, events, sites });
    }
    this.taking = undefined;
    return result;
  }

  /** The step under way rests on more than its inputs, or did what cannot be played back. */
  discard(): void {
    this.taking = undefined;
  }
}
