import type { Range } from "../../base/index.ts";
import type { Binary, Expression, Unary } from "../../syntax/index.ts";
import {
  BOOL,
  boolValue,
  boundsOf,
  calculate,
  compareNumbers,
  deepMarksOf,
  DYNAMIC,
  equals,
  joinMarks,
  marksOf,
  negate,
  NUMBER,
  sameType,
  summaryOf,
  unknownValue,
  withMarks,
  type Type,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";
import type { Evaluation } from "./scope.ts";

export function evaluateUnary({ operator, operand, range }: Unary, evaluator: Evaluator): Value {
  const type = operator === "!" ? BOOL : NUMBER;
  const { value: given, diagnostics } = evaluator.attempt(operand);
  evaluator.report(diagnostics);
  const value = asOperand(given, type, operand, evaluator);
  if (!value || diagnostics.length > 0) return unknownValue(type);
  if (value.kind === "null") return nullOperand(type, [value], range, evaluator);
  const result =
    value.kind === "bool"
      ? boolValue(!value.value)
      : value.kind === "number"
        ? { ...value, value: negate(value.value), origin: undefined }
        : evaluator.unknown(type);
  // Negating an unknown number loses its marks.
  return evaluator.made(withMarks(result, value.kind === "unknown" ? undefined : value.marks), range, [value]);
}

export function evaluateBinary({ operator, left, right, range }: Binary, evaluator: Evaluator): Value {
  const logical = operator === "&&" || operator === "||";
  const equality = operator === "==" || operator === "!=";
  const takes = logical ? BOOL : equality ? DYNAMIC : NUMBER;
  const gives = "+-*/%".includes(operator) ? NUMBER : BOOL;
  const first = evaluator.attempt(left);
  const second = evaluator.attempt(right);
  const a = asOperand(first.value, takes, left, evaluator);
  const b = asOperand(second.value, takes, right, evaluator);
  const finish = (result: Value): Value => {
    const marks = joinMarks(first.value.marks, second.value.marks);
    const forgets =
      marks && result.kind === "unknown" && gives === NUMBER && !evaluator.release.does("unknownResultsKeepMarks");
    return evaluator.made(withMarks(result, forgets ? undefined : marks), range, [first.value, second.value]);
  };

  if (a && b && logical && evaluator.release.does("shortCircuits")) {
    const decided = shortCircuit(
      operator === "||",
      { value: a, diagnostics: first.diagnostics },
      { value: b, diagnostics: second.diagnostics },
    );
    evaluator.report(decided?.diagnostics ?? []);
    if (decided) return finish(decided.value);
  }
  evaluator.report(first.diagnostics);
  evaluator.report(second.diagnostics, logical ? a?.marks : undefined);
  if (!a || !b) return unknownValue(gives);
  if (first.diagnostics.length + second.diagnostics.length > 0) return finish(unknownValue(gives));
  if (equality) return finish(compareForEquality(operator === "==", a, b, range, evaluator));
  if (a.kind === "null" || b.kind === "null") return nullOperand(gives, [a, b], range, evaluator);

  switch (operator) {
    case "&&":
    case "||":
      if (a.kind !== "bool" || b.kind !== "bool") return finish(evaluator.unknown(BOOL));
      return finish(boolValue(operator === "&&" ? a.value && b.value : a.value || b.value));
    case "<":
    case "<=":
    case ">":
    case ">=":
      return finish(truth(operator.startsWith("<") ? isBelow(a, b, operator) : isBelow(b, a, operator), evaluator));
    default: {
      if (a.kind !== "number" || b.kind !== "number") return finish(evaluator.unknown(NUMBER));
      const result = calculate(operator, a, b, evaluator.work.budget);
      if (result) return finish(result);
      evaluator.fail("Operation failed", "This has no answer, as 0 / 0 has none.", range, marksOf([a, b]));
      return unknownValue(NUMBER);
    }
  }
}

function asOperand(value: Value, type: Type, operand: Expression, evaluator: Evaluator): Value | undefined {
  const converted = evaluator.convert(value, type);
  if (converted.ok) return converted.value;
  evaluator.fail(
    "Invalid operand",
    `The operator cannot take this: ${converted.message}.`,
    operand.range,
    value.marks,
    { code: "operand-type", by: "operator", wanted: type.kind, ...givenAs(value) },
  );
  return undefined;
}

function nullOperand(type: Type, operands: readonly Value[], range: Range, evaluator: Evaluator): Value {
  evaluator.fail("Operation failed", "This operator cannot take null.", range, marksOf(operands), {
    code: "null-value",
    by: "operator",
  });
  return unknownValue(type);
}

function truth(answer: boolean | undefined, evaluator: Evaluator): Value {
  return answer === undefined ? evaluator.unknown(BOOL) : boolValue(answer);
}

/**
 * An operand that equals `decisive` settles the result, whichever side it is on, and the other's errors do not count.
 * An unknown operand hides them too, since it may turn out decisive. Null counts as false here.
 */
function shortCircuit(decisive: boolean, left: Evaluation, right: Evaluation): Evaluation | undefined {
  const decider = isKnownAs(decisive, left) ? left : isKnownAs(decisive, right) ? right : undefined;
  if (decider) return { value: boolValue(decisive), diagnostics: decider.diagnostics };
  const unknown = left.value.kind === "unknown" ? left : right.value.kind === "unknown" ? right : undefined;
  if (!unknown || (left.value.kind === right.value.kind && left.diagnostics.length > 0)) return undefined;
  return { value: unknownValue(BOOL, undefined, { notNull: true }), diagnostics: unknown.diagnostics };
}

function isKnownAs(wanted: boolean, { value }: Evaluation): boolean {
  return value.kind !== "unknown" && (value.kind === "bool" && value.value) === wanted;
}

function compareForEquality(wanted: boolean, a: Value, b: Value, range: Range, evaluator: Evaluator): Value {
  evaluator.work.budget.spend(Math.min(summaryOf(a).size, summaryOf(b).size));
  const equal = equals(a, b);
  const { work } = evaluator;
  if (work.trace && equal === false && a.kind !== "null" && b.kind !== "null" && !sameType(a.type, b.type))
    work.trace({ kind: "compared", range, left: a, right: b }, work.site);
  return withMarks(truth(equal === undefined ? equal : equal === wanted, evaluator), deepMarksOf([a, b]));
}

/** Bounds decide only where they leave a gap: `length(x) >= 0` stays unknown. */
function isBelow(low: Value, high: Value, operator: string): boolean | undefined {
  if (operator.endsWith("=") && equals(low, high)) return true;
  if (low.kind === "number" && high.kind === "number") return compareNumbers(low.value, high.value) < 0;
  const [[lowLeast, lowMost], [highLeast, highMost]] = [boundsOf(low), boundsOf(high)];
  if (compareNumbers(lowMost.value, highLeast.value) < 0) return true;
  const above = compareNumbers(lowLeast.value, highMost.value) > 0;
  return above && (!operator.endsWith("=") || equals(low, high) === false) ? false : undefined;
}
