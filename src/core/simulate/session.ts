import { startWork, type Assumption } from "../base/index.ts";
import {
  applyStories,
  conversions,
  findFindings,
  listStories,
  whyLine,
  type History,
  type Story,
} from "../explain/index.ts";
import type { Applied } from "../plan/index.ts";
import { renderApplied, type Line } from "../render/index.ts";
import { cutUserSchemas, Schemas } from "../schema/index.ts";
import { Course } from "./course.ts";
import { hoverAt, show } from "./inspect.ts";
import { releaseOf, type Loaded } from "./load.ts";
import { planResult, refusalFor, refusedResult } from "./plan-result.ts";
import type { ApplyResult, ConsoleAnswer, Explanation, Hover, PlanResult, Releases, StepName } from "./result.ts";
import { isPulumi, type Scenario } from "./scenario.ts";
import { settle, type Options, type Setting } from "./setting.ts";

function once<Result>(compute: () => Result): () => Result {
  let kept: { readonly result: Result } | undefined;
  return () => (kept ??= { result: compute() }).result;
}

/** Past a limit there is nothing to give, and `refuse` says what to give instead. */
function orRefused<Result>(compute: () => Result, refuse: (refusal: ReturnType<typeof refusalFor>) => Result): Result {
  try {
    return compute();
  } catch (problem) {
    return refuse(refusalFor(problem));
  }
}

/**
 * One scenario, and every question that can be asked of it. Nothing is computed before it is asked for, or twice.
 * The plan is made without a trace, so that it comes quickly; the first question about why runs it again with one.
 */
export class Session {
  readonly schemas: Schemas;
  private readonly scenario: Scenario;
  private readonly loaded: Loaded;
  private readonly options: Options;

  constructor(scenario: Scenario, loaded: Loaded, options: Options = {}) {
    this.scenario = scenario;
    this.loaded = loaded;
    this.options = options;
    this.schemas = new Schemas(loaded.schemas, scenario.schemas);
  }

  private readonly setting = once((): Setting => settle(this.scenario, this.loaded, this.options));
  private readonly plain = once(() => new Course(this.loaded.engine, this.setting().input, false));
  private readonly traced = once(() => new Course(this.loaded.engine, this.setting().input, true));

  readonly plan = once((): PlanResult =>
    orRefused(
      () => planResult(this.plain().planning, this.releases(), this.assumptions(this.plain())),
      (refusal) => refusedResult(refusal, this.releases()),
    ),
  );

  /** The plan after a simulated apply. If the plan or the apply fails, that failure. */
  readonly nextPlan = once((): PlanResult => {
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
    return first.outcome === "refused" ? first : orRefused(after, (refusal) => refusedResult(refusal, first.releases));
  });

  /** All that happened, for explain/ and triage/. It is not plain data. Undefined past a limit. */
  readonly history = once((): History | undefined =>
    this.unlessRefused(() => {
      const course = this.traced();
      const { applied, next } = course.afterApply();
      const { plan, configuration } = course.planning;
      return {
        ...this.setting().input,
        plan,
        configuration,
        applied,
        next: next?.plan,
        events: course.events,
        reported: this.scenario.reported,
      };
    }),
  );

  private readonly stories = once(() => {
    const history = this.history();
    return history ? listStories(history) : [];
  });

  readonly explain = once((): Explanation => {
    const history = this.history();
    if (!history) return { findings: [], stories: [], conversions: [], assumptions: this.nextPlan().assumptions };
    return {
      findings: findFindings(history),
      stories: this.stories().map(({ kind, address, attribute, title, range }) => ({
        kind,
        address,
        attribute,
        title,
        range,
      })),
      conversions: conversions(history),
      assumptions: this.assumptions(this.traced()),
    };
  });

  readonly apply = once((): ApplyResult | undefined => {
    const history = this.history();
    if (!history?.applied) return undefined;
    const { next } = this.traced().afterApply();
    return {
      state: history.applied.state,
      lines: this.appliedLines(this.traced(), history.applied),
      failed: !next,
      stories: applyStories(history),
      next: next && planResult(next, this.releases(), this.assumptions(this.traced())),
    };
  });

  /** Past a limit, those that were picked. */
  releases(): Releases {
    const { scenario } = this;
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

  story(name: StepName): Story | undefined {
    const named = (story: Omit<StepName, "step">): boolean =>
      story.kind === name.kind && story.address === name.address && story.attribute === name.attribute;
    return (
      this.explain().findings.find(named) ?? this.stories().find(named)?.tell() ?? this.apply()?.stories.find(named)
    );
  }

  why(line: Line, which: "plan" | "next" = "plan"): Story | undefined {
    const history = this.history();
    const plan = history?.[which];
    return plan && whyLine(history, plan, line);
  }

  hover(file: string, offset: number): Hover | undefined {
    return this.unlessRefused(() => hoverAt(this.traced().events, file, offset));
  }

  /** The session must have been loaded with this expression, in case it calls a function of an optional library. */
  evaluate(expression: string): ConsoleAnswer {
    return orRefused<ConsoleAnswer>(
      () => {
        const { value, diagnostics } = this.plain().planning.evaluate(expression, startWork());
        return {
          value: diagnostics.some(({ severity }) => severity === "error") ? undefined : show(value),
          diagnostics,
        };
      },
      (refusal) => ({ diagnostics: [refusal] }),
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

  private unlessRefused<Result>(compute: () => Result): Result | undefined {
    return this.plan().outcome === "refused" ? undefined : orRefused<Result | undefined>(compute, () => undefined);
  }

  private appliedLines({ planning }: Course, applied: Applied): readonly Line[] {
    return planning.appliedLines?.(applied) ?? renderApplied(applied, this.setting().input);
  }

  private assumptions(course: Course): Assumption[] {
    return [...this.setting().assumptions, ...course.assumptions()];
  }
}

export function openSession(scenario: Scenario, loaded: Loaded, options?: Options): Session {
  return new Session(scenario, loaded, options);
}
