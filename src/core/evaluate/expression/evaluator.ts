import { error, pathTo, type Diagnostic, type Path, type Problem, type Range } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  annotateParts,
  checkSize,
  convertIn,
  settled,
  standInsOf,
  unknownValue,
  withCause,
  withOrigin,
  type Converted,
  type Marks,
  type Origin,
  type Refinement,
  type Type,
  type Value,
} from "../../values/index.ts";
import { derivedFrom } from "./causes.ts";
import type { Evaluation, ExpressionWork, Scope } from "./scope.ts";

/** In units of work. They follow the memory that each takes, so that the budget also bounds the heap. */
const COSTS = { value: 16, newPart: 48, round: 40, error: 200 };

/** What stays the same throughout one expression. */
export interface Run {
  readonly work: ExpressionWork;
  /** Handed in, so that each construct can evaluate its operands without importing all the others. */
  readonly dispatch: (expression: Expression, evaluator: Evaluator) => Value;
  /** The errors so far. A construct that tolerates its operand's errors takes them out again. */
  readonly errors: Diagnostic[];
  /** Mistakes that nothing can tolerate: bad references, and what whyplan cannot simulate. */
  readonly firm: Diagnostic[];
  /** Set while a template renders: by which function, and inside how many others. */
  readonly template?: { readonly by: string; readonly depth: number };
}

/** One place in an expression's evaluation: the names in scope, and the rounds of the loops around it. */
export class Evaluator {
  readonly run: Run;
  readonly scope: Scope;
  readonly rounds: Path | undefined;
  /** The element that a splat is at. */
  readonly item: Value | undefined;

  constructor(run: Run, scope: Scope, rounds?: Path, item?: Value) {
    this.run = run;
    this.scope = scope;
    this.rounds = rounds;
    this.item = item;
  }

  get work(): ExpressionWork {
    return this.run.work;
  }

  get release(): Release {
    return this.scope.host.release;
  }

  value(expression: Expression): Value {
    return this.run.dispatch(expression, this);
  }

  /** Evaluates with the errors held back. The caller may `report` them. */
  attempt(expression: Expression): Evaluation {
    const before = this.run.errors.length;
    const value = this.value(expression);
    return { value, diagnostics: this.run.errors.splice(before) };
  }

  /** `marks` are those of whatever decided that these errors count. */
  report(diagnostics: readonly Diagnostic[], marks?: Marks): void {
    if (diagnostics.length === 0) return;
    const standIns = standInsOf(marks);
    for (const diagnostic of diagnostics) {
      const restsOn = [...new Set([...(diagnostic.restsOn ?? []), ...standIns])];
      this.run.errors.push(restsOn.length > 0 ? { ...diagnostic, restsOn } : diagnostic);
    }
  }

  /** Reports an error that values with these marks caused, and gives the unknown that stands for the result. */
  fail(title: string, detail: string, range: Range, marks?: Marks, problem?: Problem): Value {
    this.work.budget.spend(COSTS.error);
    this.report([error(title, detail, range, problem)], marks);
    return unknownValue();
  }

  inRound(round: number, scope: Scope, item: Value | undefined = this.item): Evaluator {
    this.work.budget.spend(COSTS.round);
    return new Evaluator(this.run, scope, pathTo(this.rounds, round), item);
  }

  /** For evaluating something only to learn its type, which nobody should be told about. */
  aside(scope: Scope, item: Value | undefined = this.item): Evaluator {
    return new Evaluator({ ...this.run, work: { ...this.work, trace: undefined } }, scope, this.rounds, item);
  }

  convert(value: Value, type: Type, unified?: boolean): Converted {
    return convertIn(this.release, value, type, this.work, unified);
  }

  origin(range: Range, path: Path | undefined = this.rounds): Origin {
    return { source: "configuration", range, instance: this.scope.instance, path };
  }

  unknown(type: Type, refinement: Refinement = { notNull: true }): Value {
    return unknownValue(type, undefined, type.kind === "dynamic" ? undefined : refinement);
  }

  /**
   * Finishes the value of the expression at `range`. Its new parts get their origin there, and the new unknowns among
   * them are traced to the unknowns in `operands`. Parts that were only passed on stay as they are.
   */
  made(value: Value, range: Range, operands: readonly Value[] = []): Value {
    if (value.kind !== "unknown" && value.origin) return value;
    const stamp = (part: Value, path: Path | undefined): Value => {
      this.work.budget.spend(part === value ? COSTS.value : COSTS.newPart);
      if (part.kind === "unknown") {
        const cause = part.cause ?? derivedFrom(operands, range);
        const traced = withCause(part, cause, part.origin ?? this.origin(range, path));
        if (!part.refinement) return traced;
        const refined = this.release.does("refinesUnknowns") ? settled(traced) : { ...traced, refinement: undefined };
        return refined.kind === "unknown" ? refined : stamp({ ...refined, origin: undefined }, path);
      }
      if ("value" in part) return withOrigin(part, this.origin(range, path));
      const inner = annotateParts(part, (each, step) => (each.origin ? each : stamp(each, pathTo(path, step))));
      return withOrigin(inner, this.origin(range, path));
    };
    if (!("value" in value)) checkSize(value);
    return stamp(value, this.rounds);
  }
}
