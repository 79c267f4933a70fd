import type { Diagnostic } from "../../base/index.ts";
import type { TypeDefaults } from "../../config/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  boolValue,
  nullValue,
  numberValue,
  parseNumber,
  stringValue,
  unknownValue,
  withOrigin,
  type Value,
} from "../../values/index.ts";
import { evaluateIndex, evaluateTraversal, followSteps } from "./access.ts";
import { evaluateCall } from "./call.ts";
import { evaluateConditional } from "./conditional.ts";
import { evaluateObject, evaluateTuple } from "./constructors.ts";
import { Evaluator } from "./evaluator.ts";
import { evaluateFor } from "./for.ts";
import { evaluateBinary, evaluateUnary } from "./operators.ts";
import type { Evaluation, ExpressionWork, Scope } from "./scope.ts";
import { evaluateSplat } from "./splat.ts";
import { evaluateJoin, evaluateTemplate } from "./template.ts";
import { fillDefaults } from "./type-defaults.ts";

/** Evaluates an HCL 2 expression as the scope's release does. Throws only `LimitExceeded`. */
export function evaluateExpression(expression: Expression, scope: Scope, work: ExpressionWork): Evaluation {
  const errors: Diagnostic[] = [];
  const firm: Diagnostic[] = [];
  const value = new Evaluator({ work, dispatch, errors, firm }, scope).value(expression);
  const result =
    firm.length > 0 ? { value: unknownValue(), diagnostics: withoutRepeats(firm) } : { value, diagnostics: errors };
  work.trace?.({ kind: "expression", expression, scope, ...result }, work.site);
  return result;
}

/** A loop meets the same bad reference in every round. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((each) => [`${each.title} ${each.range?.start}`, each])).values()];
}

export function dispatch(expression: Expression, evaluator: Evaluator): Value {
  const { work } = evaluator;
  work.budget.spend(4);
  switch (expression.kind) {
    case "string":
      return stringValue(expression.value, evaluator.origin(expression.range));
    case "number":
      return numberValue(parseNumber(expression.text) ?? 0, evaluator.origin(expression.range));
    case "bool":
      return boolValue(expression.value, evaluator.origin(expression.range));
    case "null":
      return withOrigin(nullValue(), evaluator.origin(expression.range));
    case "item":
      return evaluator.item ?? unknownValue();
    default: {
      const value = compute(expression, evaluator);
      work.trace?.({ kind: "evaluated", range: expression.range, value }, work.site);
      return value;
    }
  }
}

type Compound = Exclude<Expression, { kind: "string" | "number" | "bool" | "null" | "item" }>;

function compute(expression: Compound, evaluator: Evaluator): Value {
  switch (expression.kind) {
    case "traversal":
      return evaluateTraversal(expression, evaluator);
    case "relative":
      return followSteps(evaluator.value(expression.source), expression.steps, expression.source.range, evaluator);
    case "index":
      return evaluateIndex(expression, evaluator);
    case "splat":
      return evaluateSplat(expression, evaluator);
    case "wrap":
    case "parentheses":
      return evaluator.value(expression.inner);
    case "template":
      return evaluateTemplate(expression, evaluator);
    case "join":
      return evaluateJoin(expression, evaluator);
    case "tuple":
      return evaluateTuple(expression, evaluator);
    case "object":
      return evaluateObject(expression, evaluator);
    case "for":
      return evaluateFor(expression, evaluator);
    case "call":
      return evaluateCall(expression, evaluator);
    case "unary":
      return evaluateUnary(expression, evaluator);
    case "binary":
      return evaluateBinary(expression, evaluator);
    case "conditional":
      return evaluateConditional(expression, evaluator);
    case "invalid":
      evaluator.report(expression.diagnostics);
      return unknownValue();
  }
}

/** A value with the defaults of a type constraint's `optional()` attributes, ready to be converted to that type. */
export function withTypeDefaults(
  value: Value,
  defaults: TypeDefaults | undefined,
  scope: Scope,
  work: ExpressionWork,
): Value {
  return fillDefaults(value, defaults, (expression) => evaluateExpression(expression, scope, work).value, work);
}
