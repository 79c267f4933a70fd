import {
  checkLimit,
  isFailure,
  Log,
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

/** Is called as the events of the first plan come, and may stop it by throwing. */
type Watch = (budget: Budget) => void;

/** Plan, apply and plan again, each run when it is first asked for. */
export class Run {
  readonly planning: Planning;
  /** That of the first plan. */
  readonly budget: Budget;
  readonly traced: boolean;
  private readonly assumed = new Map<string, Assumption>();
  private readonly logs = new Map<Phase, Log<PlanEvent>>();
  private readonly engine: Engine;
  private readonly input: EngineInput;
  private sequel?: { readonly applied?: Applied; readonly next?: Planning };

  constructor(engine: Engine, input: EngineInput, traced: boolean, watch?: Watch) {
    this.engine = engine;
    this.input = input;
    this.traced = traced;
    const work = this.work("plan", watch);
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

  /** Those of a phase that has run. Validation and the first plan share theirs. See `Log.events` for `kind`. */
  eventsOf(phase: Phase, kind?: PlanEvent["kind"]): readonly Traced<PlanEvent>[] {
    return this.logs.get(phase === "validate" ? "plan" : phase)?.events(kind) ?? [];
  }

  /** Those made so far. */
  assumptions(): Assumption[] {
    return [...this.assumed.values()];
  }

  private planAfter(applied: Applied, work: Work<PlanEvent>): Planning {
    return this.planning.next?.(applied, work) ?? this.engine.plan(this.input, applied.state, work);
  }

  private work(phase: Phase, watch?: Watch): Work<PlanEvent> {
    const before = [...this.logs.values()].reduce((sum, { size }) => sum + size, 0);
    const grown = (): void => {
      checkLimit("traceSize", before + log.size);
      watch?.(work.budget);
    };
    const log: Log<PlanEvent> = new Log(grown, phase === "plan" ? undefined : phase);
    this.logs.set(phase, log);
    const work = startWork<PlanEvent>(phase, {
      assume: (assumption) => {
        if (!this.assumed.has(assumption.id)) this.assumed.set(assumption.id, assumption);
      },
      ...(this.traced && { log, trace: (event: PlanEvent, site: Site) => log.add({ event, site }) }),
    });
    return work;
  }
}
