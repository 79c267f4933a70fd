import {
  checkLimit,
  isFailure,
  startWork,
  type Assumption,
  type Budget,
  type Phase,
  type Site,
  type Traced,
  type Work,
} from "../base/index.ts";
import type { PlanEvent } from "../engines/terraform/index.ts";
import type { Applied } from "../plans/index.ts";
import type { Engine, EngineInput, Planning } from "./engine.ts";
import { STATE_FILE } from "./scenario.ts";

/** Plan, apply and plan again, each run when it is first asked for. */
export class Run {
  readonly planning: Planning;
  /** That of the first plan. */
  readonly budget: Budget;
  /** Of the phases that have run so far, in order. Empty unless the run is traced. */
  readonly events: Traced<PlanEvent>[] = [];
  private readonly traced: boolean;
  private readonly assumed = new Map<string, Assumption>();
  private readonly engine: Engine;
  private readonly input: EngineInput;
  private sequel?: { readonly applied?: Applied; readonly next?: Planning };

  constructor(engine: Engine, input: EngineInput, traced: boolean) {
    this.engine = engine;
    this.input = input;
    this.traced = traced;
    const work = this.work("plan");
    this.planning = engine.plan(input, input.files.get(STATE_FILE), work);
    this.budget = work.budget;
  }

  /** A plan with errors is not applied, and after a failed apply there is no next plan. */
  afterApply(): { readonly applied?: Applied; readonly next?: Planning } {
    if (this.sequel) return this.sequel;
    const applied = this.planning.plan.failedIn ? undefined : this.planning.apply(this.work("apply"));
    const failed = applied?.diagnostics.some(isFailure);
    const next = applied && !failed ? this.planAfter(applied, this.work("next")) : undefined;
    return (this.sequel = { applied, next });
  }

  /** Those made so far. */
  assumptions(): Assumption[] {
    return [...this.assumed.values()];
  }

  private planAfter(applied: Applied, work: Work<PlanEvent>): Planning {
    return this.planning.next?.(applied, work) ?? this.engine.plan(this.input, applied.state, work);
  }

  private work(phase: Phase): Work<PlanEvent> {
    const assume = (assumption: Assumption): void => {
      if (!this.assumed.has(assumption.id)) this.assumed.set(assumption.id, assumption);
    };
    const trace = (event: PlanEvent, site: Site): void => checkLimit("traceSize", this.events.push({ event, site }));
    return startWork(phase, { assume, trace: this.traced ? trace : undefined });
  }
}
