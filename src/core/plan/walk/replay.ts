import type { Assumption, Memo, Steps, Traced, Work } from "../../base/index.ts";
import type { Value } from "../../values/index.ts";
import type { PlanEvent } from "../events.ts";

/** All that one step of a walk did. */
export interface Take<Result, Inputs> {
  readonly result: Result;
  readonly inputs: Inputs;
  readonly spent: number;
  readonly assumptions: readonly Assumption[] | undefined;
  readonly events: readonly Traced<PlanEvent>[] | undefined;
  /** False if it rests on more than its inputs, or did what cannot be played back. */
  readonly isSound: boolean;
}

/** Something that a walk evaluates. */
interface Remembered {
  readonly steps: Steps;
  readonly leadingSteps: Readonly<Steps> | undefined;
}

/**
 * Lets a walk skip the costly steps that an edit has not touched. A step whose inputs are as they were gives its earlier
 * result, and its assumptions, events and cost are played back, so that nothing after it can tell.
 */
export class Replay {
  /** Steps must do their work through this. */
  readonly work: Work<PlanEvent>;
  readonly memo: Memo | undefined;
  /** What the steps under way have done. They nest, and each takes its own stretch. */
  private readonly assumptions: Assumption[] = [];
  private readonly events: Traced<PlanEvent>[] = [];
  private readonly sink: Work<PlanEvent>["trace"];
  private depth = 0;
  private discards = 0;

  constructor(work: Work<PlanEvent>, memo: Memo | undefined) {
    const { budget, assume, trace, site } = work;
    this.memo = memo;
    this.sink = trace;
    this.work = !memo
      ? work
      : {
          budget,
          assume: (assumption) => {
            if (this.depth > 0) this.assumptions.push(assumption);
            assume(assumption);
          },
          trace:
            trace &&
            ((event, at) => {
              // This one has a range that is worked out from others, and would not move with them.
              if (event.kind === "set-indexed") this.discard();
              if (this.depth > 0) this.events.push({ event, site: at });
              trace(event, at);
            }),
          site,
        };
  }

  /** `inputs` must be all that `compute` depends on. That leaves out the phase. */
  step<Result>(thing: Remembered, name: string, inputs: readonly unknown[], compute: () => Result): Result {
    if (!this.memo) return compute();
    const { comparer } = this.memo;
    const { steps } = thing;
    let take = steps[name] as Take<Result, readonly unknown[]> | undefined;
    if (take && comparer.sameItems(take.inputs, inputs)) return this.play(take);
    take = thing.leadingSteps?.[name] as typeof take;
    if (take && comparer.sameItems(take.inputs, inputs)) return this.play((steps[name] = this.adopted(take)));
    take = this.take(inputs, compute);
    if (take.isSound) steps[name] = take;
    return take.result;
  }

  /** A take from another phase, as this one would have made it. */
  adopted<Result, Inputs>(take: Take<Result, Inputs>): Take<Result, Inputs> {
    const { phase } = this.work.site;
    if (!take.events || take.events[0]!.site.phase === phase) return take;
    const { result, inputs, spent, assumptions, isSound } = take;
    const events = take.events.map(({ event, site: { address, attribute, range } }) => ({
      event,
      site: { phase, address, attribute, range },
    }));
    return { result, inputs, spent, assumptions, events, isSound };
  }

  take<Result, Inputs>(inputs: Inputs, compute: () => Result): Take<Result, Inputs> {
    const { assumptions, events, discards } = this;
    const { spent } = this.work.budget;
    const assumed = assumptions.length;
    const traced = events.length;
    this.depth++;
    const result = compute();
    const take = {
      result,
      inputs,
      spent: this.work.budget.spent - spent,
      assumptions: assumptions.length > assumed ? assumptions.slice(assumed) : undefined,
      events: events.length > traced ? events.slice(traced) : undefined,
      isSound: this.discards === discards,
    };
    if (--this.depth === 0) assumptions.length = events.length = 0;
    return take;
  }

  play<Result>({ result, spent, assumptions, events }: Take<Result, unknown>): Result {
    const { work } = this;
    work.budget.spend(spent);
    assumptions?.forEach(work.assume);
    if (!events) return result;
    for (const traced of events) {
      if (this.depth > 0) this.events.push(traced);
      this.sink!(traced.event, traced.site);
    }
    return result;
  }

  /** The very object that was the thing's value in an earlier walk, if it is identical. Its readers are then quick to check. */
  steady(thing: Remembered, value: Value): Value {
    if (!this.memo) return value;
    const { comparer } = this.memo;
    const { steps } = thing;
    if (comparer.identical(steps.value, value)) return steps.value as Value;
    const leading = thing.leadingSteps?.value;
    return (steps.value = comparer.identical(leading, value) ? (leading as Value) : value);
  }

  /** The steps under way are not to be kept. */
  discard(): void {
    this.discards++;
  }
}
