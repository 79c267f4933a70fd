import { untraced, type Diagnostic } from "../../base/index.ts";
import { parseTypeConstraint } from "../../config/index.ts";
import { traversalsIn, type Call, type Expression } from "../../syntax/index.ts";
import {
  assumedMarks,
  BOOL,
  boolValue,
  deepMarks,
  isWhollyKnown,
  unknownValue,
  unmarkedDeep,
  withMarks,
  withoutOptional,
  type Mark,
  type Value,
} from "../../values/index.ts";
import type { Evaluator } from "./evaluator.ts";
import { misfitOf } from "./misfit.ts";
import type { Evaluation } from "./scope.ts";
import { startOf } from "./start.ts";
import { fillDefaults } from "./type-defaults.ts";

/** An argument as written or, after `...`, one of the values that it was expanded to. */
export interface Operand {
  readonly expression: Expression;
  readonly value?: Value;
}

/** Gives undefined to let the call go on as an ordinary one. */
type SpecialForm = (call: Call, operands: readonly Operand[], evaluator: Evaluator) => Value | undefined;

/** The functions that look at their arguments as expressions, not only as values. */
export const SPECIAL_FORMS = new Map<string, SpecialForm>([
  ["try", tryEach],
  ["can", can],
  ["convert", convertTo],
  ["templatestring", checkTemplateSource],
]);

/** Older releases do not even try an expression that reads anything unknown. */
function attempt({ expression, value }: Operand, evaluator: Evaluator): Evaluation {
  if (value) return { value, diagnostics: [] };
  if (!evaluator.release.does("triesUnknowns")) {
    const aside = evaluator.aside(evaluator.scope);
    for (const traversal of traversalsIn(expression)) {
      const read = aside.attempt(traversal);
      if (read.diagnostics.length === 0 && !isWhollyKnown(read.value)) return read;
    }
  }
  return evaluator.attempt(expression);
}

/** An answer that was chosen because of an error rests on whatever that error rests on. */
function restingOn(diagnostics: readonly Diagnostic[]): Mark[] {
  return [...new Set(diagnostics.flatMap(({ restsOn = [] }) => restsOn))].map((id): Mark => `assumed:${id}`);
}

function tryEach(call: Call, operands: readonly Operand[], evaluator: Evaluator): Value {
  const failures: Diagnostic[] = [];
  for (const operand of operands) {
    const { value, diagnostics } = attempt(operand, evaluator);
    if (diagnostics.length > 0) failures.push(...diagnostics.slice(0, 8));
    // A value that is partly unknown may yet fail once it is known, and then a later argument is the answer.
    else if (!isWhollyKnown(value)) return evaluator.made(unknownValue(), call.range, [value]);
    else return withMarks(value, restingOn(failures));
  }
  const reasons = failures.map(({ title, detail }) => `\n- ${title}. ${detail}`).join("");
  const detail = operands.length === 0 ? "try needs at least one argument." : `Every argument of try failed:${reasons}`;
  return evaluator.fail("Error in function call", detail, startOf(call), restingOn(failures), {
    code: "function-refused",
    by: "try",
    reason: "every argument failed",
  });
}

function can({ range }: Call, [operand]: readonly Operand[], evaluator: Evaluator): Value {
  const { value, diagnostics } = attempt(operand!, evaluator);
  if (diagnostics.length > 0) return evaluator.made(withMarks(boolValue(false), restingOn(diagnostics)), range);
  const answer = isWhollyKnown(value) ? boolValue(true) : unknownValue(BOOL);
  return evaluator.made(withMarks(answer, assumedMarks(value.marks)), range, [value]);
}

function convertTo({ range }: Call, [source, target]: readonly Operand[], evaluator: Evaluator): Value {
  const errorsBefore = evaluator.run.errors.length;
  const given = source!.value ?? evaluator.value(source!.expression);
  const { type, defaults, diagnostics } = parseTypeConstraint(target!.expression, evaluator.release);
  evaluator.report(diagnostics);
  if (evaluator.run.errors.length > errorsBefore) return unknownValue();
  const marks = deepMarks(given);
  if (given.kind === "unknown")
    return evaluator.made(withMarks(unknownValue(withoutOptional(type)), marks), range, [given]);
  const filled = fillDefaults(unmarkedDeep(given), defaults, (each) => evaluator.value(each), untraced(evaluator.work));
  const converted = evaluator.convert(filled, type);
  if (converted.ok) return evaluator.made(withMarks(converted.value, marks), range, [given]);
  const detail = `convert cannot give this that type: ${converted.message}.`;
  return evaluator.fail("Invalid function argument", detail, startOf(source!.expression), marks, {
    code: "function-refused",
    by: "convert",
    position: 0,
    ...misfitOf(filled, converted),
  });
}

/** A template written in place would be evaluated before the function saw it, so Terraform wants a reference. */
function checkTemplateSource(_call: Call, [source]: readonly Operand[], evaluator: Evaluator): Value | undefined {
  if (isReference(source!.expression) || evaluator.release.does("nestedTemplates")) return undefined;
  const detail = "templatestring takes a reference to a string that is defined elsewhere, such as local.template.";
  return evaluator.fail("Invalid function argument", detail, startOf(source!.expression));
}

function isReference(expression: Expression): boolean {
  if (expression.kind === "relative" || expression.kind === "splat") return isReference(expression.source);
  return expression.kind === "index" ? isReference(expression.collection) : expression.kind === "traversal";
}
