import { error, pathTo, type Diagnostic, type Path, type Problem, type Range } from "../../base/index.ts";
import type { Release } from "../../releases/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  annotateParts,
  checkSize,
  convertIn,
  isPrimitive,
  settled,
  standInsOf,
  unknownValue,
  withCause,
  withOrigin,
  withRefinement,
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

const NO_ERRORS: readonly Diagnostic[] = [];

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
    const { errors, dispatch } = this.run;
    const before = errors.length;
    const value = dispatch(expression, this);
    return { value, diagnostics: errors.length > before ? errors.splice(before) : NO_ERRORS };
  }

  /** `marks` are those of whatever decided that these errors count. */
  report(diagnostics: readonly Diagnostic[], marks?: Marks): void {
    if (diagnostics.length === 0) return;
    const standIns = standInsOf(marks);
    for (const diagnostic of diagnostics) {
      const restsOn = standIns.length > 0 && [...new Set([...(diagnostic.restsOn ?? []), ...standIns])];
      this.run.errors.push(restsOn ? { ...diagnostic, restsOn } : diagnostic);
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
    if (!isPrimitive(value)) checkSize(value);
    return this.stamp(value, this.rounds, range, operands, COSTS.value);
  }

  private stamp(part: Value, path: Path | undefined, range: Range, operands: readonly Value[], cost: number): Value {
    this.work.budget.spend(cost);
    if (part.kind !== "unknown") {
      const stamped = isPrimitive(part) ? part : this.stampParts(part, path, range, operands);
      return withOrigin(stamped, this.origin(range, path));
    }
    const traced = withCause(part, part.cause ?? derivedFrom(operands, range), part.origin ?? this.origin(range, path));
    if (!part.refinement) return traced;
    const refined = this.release.does("refinesUnknowns") ? settled(traced) : withRefinement(traced, undefined);
    if (refined.kind === "unknown") return refined;
    return this.stamp(withOrigin(refined, undefined), path, range, operands, COSTS.newPart);
  }

  private stampParts(value: Value, path: Path | undefined, range: Range, operands: readonly Value[]): Value {
    return annotateParts(value, (part, step) =>
      part.origin ? part : this.stamp(part, pathTo(path, step), range, operands, COSTS.newPart),
    );
  }
}
