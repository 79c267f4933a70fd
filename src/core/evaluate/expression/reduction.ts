import { startWork, type Diagnostic, type Path, type Phase } from "../../base/index.ts";
import type { Expression } from "../../syntax/index.ts";
import type { Value } from "../../values/index.ts";
import { dispatch } from "./evaluate.ts";
import { Evaluator } from "./evaluator.ts";
import type { ExpressionEvent } from "./events.ts";
import type { Scope } from "./scope.ts";

/** How one expression came to its value, with the same for each expression that it evaluated on the way. */
export interface Reduction {
  readonly expression: Expression;
  /** With the names that the loops around it bind. */
  readonly scope: Scope;
  /** Its round in each of those loops, outermost first. */
  readonly rounds: Path;
  readonly value: Value;
  /** In the order in which they were evaluated. The body of a loop is here once for each round. */
  readonly parts: readonly Reduction[];
  /** Those that stood when it was done. A `try` or a conditional around it may yet drop them. */
  readonly errors: readonly Diagnostic[];
  /** What it reported itself, such as conversions. */
  readonly events: readonly ExpressionEvent[];
}

/**
 * Evaluates an expression with the ordinary evaluator, and keeps every step. A plan never calls this: it is for the one
 * expression that someone asks about, in the scope that the plan's trace has kept.
 */
export function reduce(root: Expression, scope: Scope, phase: Phase): Reduction {
  const top = { parts: [] as Reduction[], events: [] as ExpressionEvent[] };
  let current = top;

  function watch(expression: Expression, evaluator: Evaluator): Value {
    // Without a trace it is a side calculation, made only to learn a type.
    if (!evaluator.work.trace) return dispatch(expression, evaluator);
    const { errors, firm } = evaluator.run;
    const [outer, errorsBefore, firmBefore] = [current, errors.length, firm.length];
    const own: typeof top = (current = { parts: [], events: [] });
    try {
      const value = dispatch(expression, evaluator);
      const standing = [...errors.slice(errorsBefore), ...firm.slice(firmBefore)];
      outer.parts.push({
        expression,
        scope: evaluator.scope,
        rounds: evaluator.rounds ?? [],
        value,
        errors: standing,
        ...own,
      });
      return value;
    } finally {
      current = outer;
    }
  }

  const trace = (event: ExpressionEvent): unknown => event.kind !== "evaluated" && current.events.push(event);
  new Evaluator({ work: startWork(phase, { trace }), dispatch: watch, errors: [], firm: [] }, scope).value(root);
  return top.parts[0]!;
}
