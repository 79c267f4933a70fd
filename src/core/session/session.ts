import { hasErrors, startWork } from "../base/index.ts";
import { Explainer, type Asked, type History, type Rulebook, type Story } from "../explain/index.ts";
import type { Line } from "../render/index.ts";
import { hoverAt, show } from "./inspect.ts";
import type { Loaded } from "./load.ts";
import { once } from "./once.ts";
import { orRefused, planResult } from "./plan-result.ts";
import { PlanSession } from "./plan-session.ts";
import type { ApplyResult, ConsoleAnswer, Explanation, Hover, StepName } from "./result.ts";
import { Run } from "./run.ts";
import type { Scenario } from "./scenario.ts";
import type { Options } from "./setting.ts";
import { stepsFor } from "./stepping.ts";
import { lineFor } from "./subject.ts";

/** `type(x)` is the console's own. Blanking the word leaves `(x)` where it was typed, so errors keep their places. */
const TYPE_CALL = /^\s*type(?=\s*\(.*\)\s*$)/s;

/** One scenario, and every question that can be asked of it. Those about why need a run with a trace. */
export class Session extends PlanSession {
  private readonly rulebook: Rulebook;

  /** `openSession` gives it every rule. An embed gives it only those that it shows, and without any it finds nothing. */
  constructor(scenario: Scenario, loaded: Loaded, options?: Options, rulebook: Rulebook = { rules: [] }) {
    super(scenario, loaded, options);
    this.rulebook = rulebook;
  }

  /** A trace takes several times the memory of its plan, so the plain plan is asked first how large it is. */
  private readonly traced = once(() => {
    this.plain().budget.checkExplainable();
    return new Run(this.loaded.engine, this.setting().input, true);
  });

  private readonly recall = once((): History => {
    const run = this.traced();
    const { applied, next } = run.afterApply();
    const { plan, configuration } = run.planning;
    return {
      ...this.setting().input,
      plan,
      configuration,
      applied,
      next: next?.plan,
      events: run.events,
      reported: this.scenario.reported,
    };
  });

  /** All that happened, for explain/ and triage/. It is not plain data. Undefined past a limit. */
  readonly history: () => History | undefined = once(() =>
    this.loaded.real?.hasFolder === false ? undefined : this.unlessRefused(this.recall),
  );

  /** A simulation that is too large to trace still has its plan and its files, and those are enough for the causes. */
  private untraced(): History | undefined {
    if (this.loaded.real?.hasFolder === false) return undefined;
    return this.unlessRefused(() => {
      const { plan, configuration } = this.plain().planning;
      return { ...this.setting().input, plan, configuration, events: [] };
    });
  }

  private readonly explainer = once(() => {
    const { real } = this.loaded;
    const { reported } = this.scenario;
    const history = this.history() ?? this.untraced();
    const evidence = {
      history,
      references: real?.references,
      said: reported === undefined ? undefined : this.rulebook.saidIn?.(reported.split("\n")),
    };
    const rules = this.rulebook.rules.filter(({ cause }) => cause ?? (history === this.history() || real));
    return new Explainer(real?.plan ?? history!.plan, evidence, { ...this.rulebook, rules });
  });

  private readonly nextExplainer = once(() => {
    const history = this.history();
    return history?.next && !this.loaded.real ? new Explainer(history.next, { history }, this.rulebook) : undefined;
  });

  private readonly stories = once(() => {
    const history = this.history();
    return (history && this.rulebook.telling?.listStories(history)) ?? [];
  });

  readonly explain: () => Explanation = once(() => {
    const { outcome, assumptions } = this.plan();
    const nothing = { causes: [], findings: [], stories: [], conversions: [], assumptions };
    if (outcome === "refused") return nothing;
    return orRefused(
      () => this.explanation(),
      ({ detail }) => ({
        ...nothing,
        assumptions: [...assumptions, { id: "unexplained", text: `No findings were looked for. ${detail}` }],
      }),
    );
  });

  private explanation(): Explanation {
    const history = this.history();
    const { assumptions } = this.plan();
    const partly = {
      id: "unexplained",
      text: "The plan is too large to trace, so only the causes of its changes were looked for.",
    };
    return {
      ...this.explainer().explained(),
      stories: this.stories().map(({ kind, address, attribute, title, range }) => ({
        kind,
        address,
        attribute,
        title,
        range,
      })),
      conversions: (history && this.rulebook.telling?.conversions(history)) ?? [],
      assumptions: this.loaded.real
        ? assumptions
        : history
          ? this.assumptions(this.traced())
          : [...assumptions, partly],
    };
  }

  readonly apply: () => ApplyResult | undefined = once(() => {
    const history = this.history();
    if (!history?.applied || this.loaded.real) return undefined;
    const { next } = this.traced().afterApply();
    return {
      state: history.applied.state,
      lines: this.appliedLines(this.traced(), history.applied),
      failed: !next,
      stories: this.rulebook.telling?.applyStories(history) ?? [],
      next: next && planResult(next, this.releases(), this.assumptions(this.traced())),
    };
  });

  /** The steps of any expression that the plan evaluated. For console text, see `evaluate`. */
  stepThrough(asked: Asked): Story | undefined {
    return this.unlessRefused(() => stepsFor(asked, this.recall(), this.traced().planning, this.rulebook));
  }

  story(name: StepName): Story | undefined {
    if (name.kind === "expression") return this.stepThrough(name);
    const named = (story: StepName): boolean =>
      story.kind === name.kind && story.address === name.address && story.attribute === name.attribute;
    const { causes, findings } = this.explain();
    return (
      causes.find(named) ??
      findings.find(named) ??
      this.stories().find(named)?.tell() ??
      this.apply()?.stories.find(named)
    );
  }

  why(line: Line, which: "plan" | "next" = "plan"): Story | undefined {
    return this.unlessRefused(() => (which === "plan" ? this.explainer() : this.nextExplainer())?.why(line));
  }

  /** The steps for a resource instance or `ADDRESS.attribute`. A resource without its key means its first change. */
  whySubject(subject: string): Story | undefined {
    const line = this.unlessRefused(() => lineFor(subject, this.loaded.real?.plan ?? this.plain().planning.plan));
    return line && this.why(line);
  }

  hover(file: string, offset: number): Hover | undefined {
    return this.unlessRefused(() =>
      hoverAt(
        this.traced().events.filter(({ site }) => site.phase === "validate" || site.phase === "plan"),
        file,
        offset,
      ),
    );
  }

  /** The session must have been loaded with this expression, in case it calls a function of an optional library. */
  evaluate(expression: string): ConsoleAnswer {
    return orRefused<ConsoleAnswer>(
      () => {
        const operand = expression.replace(TYPE_CALL, (word) => " ".repeat(word.length));
        const { value, diagnostics } = this.plain().planning.evaluate(operand, startWork());
        if (hasErrors(diagnostics)) return { diagnostics };
        const shown = show(value);
        return { value: operand === expression ? shown : { ...shown, text: shown.type, unknowns: [] }, diagnostics };
      },
      (refusal) => ({ diagnostics: [refusal] }),
    );
  }
}
