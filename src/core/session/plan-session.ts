import type { Assumption } from "../base/index.ts";
import { withUnusedStandIns } from "../engines/terraform/index.ts";
import type { Applied } from "../plans/index.ts";
import { renderApplied, type Line } from "../render/index.ts";
import { cutUserSchemas, Schemas } from "../schema/index.ts";
import { releaseOf, type Loaded } from "./load.ts";
import { once } from "./once.ts";
import { orRefused, planResult, realResult, refusedResult } from "./plan-result.ts";
import type { PlanResult, Releases } from "./result.ts";
import { Run } from "./run.ts";
import { isPulumi, type Scenario } from "./scenario.ts";
import { settle, type Options, type Setting } from "./setting.ts";

/**
 * The plans of one scenario, made without a trace. Nothing is computed before it is asked for, or twice. It does not
 * use explain/, so a page can show its first plan before that code has arrived.
 */
export class PlanSession {
  readonly schemas: Schemas;
  protected readonly scenario: Scenario;
  protected readonly loaded: Loaded;
  protected readonly setting: () => Setting;

  constructor(scenario: Scenario, loaded: Loaded, options: Options = {}) {
    this.scenario = scenario;
    this.loaded = loaded;
    this.setting = once(() => settle(this.simulated(), loaded, options));
    this.schemas = new Schemas(loaded.schemas, scenario.schemas);
  }

  /** What is simulated: the scenario itself or, beside a real plan, its folder with that plan's state and variables. */
  simulated(): Scenario {
    return this.loaded.real?.folder ?? this.scenario;
  }

  protected readonly plain: () => Run = once(() => new Run(this.loaded.engine, this.setting().input, false));

  readonly plan: () => PlanResult = once(() =>
    orRefused(
      () => {
        const { real } = this.loaded;
        if (real) return realResult(real, this.releases());
        return planResult(this.plain().planning, this.releases(), this.assumptions(this.plain()));
      },
      (refusal) => refusedResult(refusal, this.releases()),
    ),
  );

  /** The plan after a simulated apply. If the plan or the apply fails, that failure. A real plan is not applied. */
  readonly nextPlan: () => PlanResult = once(() => {
    const first = this.plan();
    const after = (): PlanResult => {
      const { applied, next } = this.plain().afterApply();
      const assumptions = this.assumptions(this.plain());
      if (next) return planResult(next, first.releases, assumptions);
      if (!applied) return first;
      return {
        ...first,
        outcome: "errors",
        lines: this.appliedLines(this.plain(), applied),
        diagnostics: applied.diagnostics,
        assumptions,
      };
    };
    return first.outcome === "refused" || this.loaded.real
      ? first
      : orRefused(after, (refusal) => refusedResult(refusal, first.releases));
  });

  /** Past a limit, those that were picked. */
  releases(): Releases {
    const scenario = this.simulated();
    return orRefused<Releases>(
      () => this.setting().releases,
      () => ({
        tool: isPulumi(scenario) ? "pulumi" : "terraform",
        terraform: releaseOf(scenario).id,
        providers: scenario.providers ?? {},
      }),
    );
  }

  /** The releases of a provider that have data of their own, oldest first. */
  choices(provider: string): readonly string[] {
    return this.loaded.engine.choices?.(provider) ?? this.schemas.releases(provider);
  }

  /** The `show -json` text, where the release has one and the plan has no errors. */
  planJson(which: "plan" | "next" = "plan"): string | undefined {
    const { real } = this.loaded;
    if (real) return real.plan.readFrom === "json" && which === "plan" ? this.scenario.plan : undefined;
    return this.unlessRefused(() => {
      const planning = which === "plan" ? this.plain().planning : this.plain().afterApply().next;
      return planning?.plan.failedIn ? undefined : planning?.json();
    });
  }

  /** Pulumi's `--diff`. */
  details(which: "plan" | "next" = "plan"): readonly Line[] | undefined {
    return this.unlessRefused(() =>
      (which === "plan" ? this.plain().planning : this.plain().afterApply().next)?.details?.(),
    );
  }

  /** The scenario as a link holds it: with its releases resolved, and only those of the user's schemas that it uses. */
  pinned(): Scenario {
    const { terraform, providers } = this.releases();
    const types = this.unlessRefused(() => this.setting().requirements.types) ?? [];
    return {
      ...this.scenario,
      terraform,
      providers,
      schemas: this.scenario.schemas && cutUserSchemas(this.scenario.schemas, types),
    };
  }

  protected unlessRefused<Result>(compute: () => Result): Result | undefined {
    return this.plan().outcome === "refused" ? undefined : orRefused<Result | undefined>(compute, () => undefined);
  }

  protected appliedLines({ planning }: Run, applied: Applied): readonly Line[] {
    return planning.appliedLines?.(applied) ?? renderApplied(applied, this.setting().input);
  }

  protected assumptions(run: Run): Assumption[] {
    const made = [...this.setting().assumptions, ...run.assumptions()];
    return run.planning.plan.failedIn ? made : withUnusedStandIns(made, this.setting().input.standIns);
  }
}
