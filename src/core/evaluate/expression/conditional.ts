import { goQuote, spanning, type Problem } from "../../base/index.ts";
import type { Conditional } from "../../syntax/index.ts";
import {
  assumedMarks,
  BOOL,
  boundsOf,
  compareNumbers,
  DYNAMIC,
  isAssumed,
  isCollectionType,
  isNeverNull,
  joinMarks,
  lengthBoundsOf,
  marksOf,
  nullValue,
  sameType,
  summaryOf,
  typeName,
  unify,
  unknownValue,
  withMarks,
  type Bound,
  type Marks,
  type Refinement,
  type Type,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs } from "./misfit.ts";

const INCONSISTENT = "Inconsistent conditional result types";

/** Both arms are always evaluated, because the result's type depends on both. Only the chosen one's errors count. */
export function evaluateConditional(expression: Conditional, evaluator: Evaluator): Value {
  const { condition, whenTrue, whenFalse, range } = expression;
  const arms = [evaluator.attempt(whenTrue), evaluator.attempt(whenFalse)] as const;
  const yes = arms[0].value;
  const no = arms[1].value;
  const type = resultTypeOf(yes, no, evaluator);
  if (!type) {
    const detail = `Both results must be convertible to one type, whichever is chosen. ${difference(yes.type, no.type)}.`;
    return evaluator.fail(
      INCONSISTENT,
      detail,
      spanning(whenTrue.range, whenFalse.range),
      marksOf([yes, no]),
      unlike(yes, no),
    );
  }

  const test = evaluator.value(condition);
  const marks = spreadMarks(test, yes, no, evaluator);
  if (test.kind === "unknown")
    return evaluator.made(withMarks(eitherOf(yes, no, type, evaluator), marks), range, [test]);
  const decision = evaluator.convert(test, BOOL);
  if (!decision.ok || decision.value.kind !== "bool") {
    const title = test.kind === "null" ? "Null condition" : "Incorrect condition type";
    evaluator.fail(
      title,
      `A condition must be true or false, and this is ${aOrNull(test)}.`,
      condition.range,
      test.marks,
      { code: test.kind === "null" ? "null-value" : "operand-type", by: "condition", wanted: "bool", ...givenAs(test) },
    );
    return unknownValue(type);
  }

  const chosen = decision.value.value ? 0 : 1;
  evaluator.report(arms[chosen].diagnostics, test.marks);
  const converted = evaluator.convert(arms[chosen].value, type, true);
  if (!converted.ok) {
    const detail = `This result cannot take the type that both must share: ${converted.message}.`;
    evaluator.fail(
      INCONSISTENT,
      detail,
      (chosen === 0 ? whenTrue : whenFalse).range,
      marksOf([test, yes, no]),
      unlike(yes, no),
    );
    return unknownValue(type);
  }
  const result = evaluator.made(withMarks(converted.value, marks), range);
  const { work } = evaluator;
  if (work.trace && type.kind !== "dynamic" && !isBareNull(yes) && !isBareNull(no) && !sameType(yes.type, no.type)) {
    const operands = [whenTrue, whenFalse].map((arm, index) => ({ range: arm.range, value: arms[index]!.value }));
    work.trace({ kind: "unified", range, by: "conditional", operands, chosen, result }, work.site);
  }
  return result;
}

function unlike(yes: Value, no: Value): Problem {
  return { code: "conditional-types", ...givenAs(yes), wanted: typeName(no.type) };
}

function aOrNull(value: Value): string {
  return value.kind === "null" ? "null" : `a ${value.kind}`;
}

function isBareNull(value: Value): boolean {
  return value.kind === "null" && value.type.kind === "dynamic" && !value.marks?.includes("sensitive");
}

function resultTypeOf(yes: Value, no: Value, evaluator: Evaluator): Type | undefined {
  if (isBareNull(yes)) return no.type;
  if (isBareNull(no) || yes.type === no.type) return yes.type;
  if (yes.type.kind === "dynamic" || no.type.kind === "dynamic") return DYNAMIC;
  evaluator.work.budget.spend(
    [yes, no].reduce((sum, arm) => sum + (isCollectionType(arm.type) ? 1 : summaryOf(arm).size), 0),
  );
  return unify([yes.type, no.type]);
}

/** A secret anywhere makes the result secret, but a stand-in matters only in the condition and the chosen arm. */
function spreadMarks(test: Value, yes: Value, no: Value, { release }: Evaluator): Marks {
  const marks = marksOf([test, yes, no]);
  if (!marks) return undefined;
  const spreads =
    release.does("conditionalSpreadsMarks") || (test.kind === "unknown" && release.does("refinesUnknowns"));
  const spread = spreads ? marks.filter((mark) => !isAssumed(mark)) : undefined;
  return joinMarks(assumedMarks(test.marks), spread);
}

/** An unknown that knows what is true of both arms. */
function eitherOf(yes: Value, no: Value, type: Type, evaluator: Evaluator): Value {
  if (!evaluator.release.does("refinesUnknowns")) return unknownValue(type);
  if (yes.kind === "null" && no.kind === "null") return nullValue(type);
  return evaluator.unknown(type, { notNull: isNeverNull(yes) && isNeverNull(no), ...sharedBounds(yes, no) });
}

function sharedBounds(yes: Value, no: Value): Refinement {
  if (yes.type.kind === "number" && no.type.kind === "number") {
    const [a, b] = [boundsOf(yes), boundsOf(no)];
    return { lower: outermost(a[0], b[0], -1), upper: outermost(a[1], b[1], 1) };
  }
  if (!isCollectionType(yes.type) || !sameType(yes.type, no.type)) return {};
  const [a, b] = [lengthBoundsOf(yes), lengthBoundsOf(no)];
  const most = Math.max(a[1], b[1]);
  return { minLength: Math.min(a[0], b[0]), maxLength: most === Infinity ? undefined : most };
}

function outermost(a: Bound, b: Bound, direction: 1 | -1): Bound | undefined {
  const order = compareNumbers(a.value, b.value) * direction;
  const bound = order > 0 || (order === 0 && a.inclusive) ? a : b;
  return bound.value === direction * Infinity ? undefined : bound;
}

/** The first place where two types part, as a sentence without its full stop. */
function difference(yes: Type, no: Type): string {
  if (yes.kind === "object" && no.kind === "object") {
    for (const name of new Set([...yes.attributes.keys(), ...no.attributes.keys()])) {
      const [a, b] = [yes.attributes.get(name), no.attributes.get(name)];
      if (!a || !b) return `Only the ${String(Boolean(a))} result has the attribute ${goQuote(name)}`;
      if (!unify([a, b])) return `${difference(a, b)}, in the attribute ${goQuote(name)}`;
    }
  }
  if (yes.kind === "tuple" && no.kind === "tuple") {
    const [a, b] = [yes.elements, no.elements];
    if (a.length !== b.length) {
      return `The true result has length ${a.length} and the false one ${b.length}, and their elements are too unlike to make one kind of list`;
    }
    const index = a.findIndex((type, at) => !unify([type, b[at]!]));
    if (index !== -1) return `${difference(a[index]!, b[index]!)}, in element ${index}`;
  }
  if (isCollectionType(yes) && isCollectionType(no) && yes.kind === no.kind) {
    return `${difference(yes.element, no.element)}, in the elements of the ${yes.kind}`;
  }
  return `The true result has the type ${typeName(yes)} and the false one ${typeName(no)}`;
}
