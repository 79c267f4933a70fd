import type { Assumption, Comparer, Log, Memo, Run, Steps, Work } from "../../../base/index.ts";
import type { Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";

/** All that one step of a walk did. */
export interface Take<Result, Inputs> {
  readonly result: Result;
  readonly inputs: Inputs;
  readonly spent: number;
  readonly assumptions: readonly Assumption[] | undefined;
  readonly events: Run | undefined;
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
  /** What the steps under way have assumed. They nest, and each takes its own stretch. */
  private readonly assumptions: Assumption[] = [];
  private readonly log: Log | undefined;
  private depth = 0;
  private discards = 0;

  constructor(work: Work<PlanEvent>, memo: Memo | undefined) {
    const { budget, assume, trace, site } = work;
    this.memo = memo;
    this.log = work.log;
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
              trace(event, at);
            }),
          site,
        };
  }

  /** `inputs` must be all that `compute` depends on. That leaves out the phase. */
  step<Result>(
    thing: Remembered,
    name: string,
    inputs: readonly unknown[],
    compute: () => Result,
    comparer: Comparer | undefined = this.memo?.comparer,
  ): Result {
    if (!comparer) return compute();
    const { steps } = thing;
    let take = steps[name] as Take<Result, readonly unknown[]> | undefined;
    if (take && comparer.sameItems(take.inputs, inputs)) return this.play(take);
    take = thing.leadingSteps?.[name] as typeof take;
    if (take && comparer.sameItems(take.inputs, inputs)) return this.play((steps[name] = take));
    take = this.take(inputs, compute);
    if (take.isSound) steps[name] = take;
    return take.result;
  }

  take<Result, Inputs>(inputs: Inputs, compute: () => Result): Take<Result, Inputs> {
    const { assumptions, log, discards } = this;
    const { spent } = this.work.budget;
    const assumed = assumptions.length;
    const length = log?.length ?? 0;
    const size = log?.size ?? 0;
    this.depth++;
    const result = compute();
    const take = {
      result,
      inputs,
      spent: this.work.budget.spent - spent,
      assumptions: assumptions.length > assumed ? assumptions.slice(assumed) : undefined,
      events: log && log.size > size ? log.bundle(length, size) : undefined,
      isSound: this.discards === discards,
    };
    if (--this.depth === 0 && take.assumptions) assumptions.length = 0;
    return take;
  }

  play<Result>({ result, spent, assumptions, events }: Take<Result, unknown>): Result {
    const { work } = this;
    work.budget.spend(spent);
    assumptions?.forEach(work.assume);
    if (events) this.log!.add(events, events.size);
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
