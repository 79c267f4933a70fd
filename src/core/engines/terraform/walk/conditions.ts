import { append, warning, type Diagnostic, type Range } from "../../../base/index.ts";
import type { Condition } from "../../../config/index.ts";
import { restsOn } from "../../../evaluate/index.ts";
import { BOOL, convert, hasMark, STRING } from "../../../values/index.ts";
import type { EvalContext } from "./eval-context.ts";

export interface ConditionKind {
  /** The title of a failure. */
  readonly failed: string;
  /** Where a failure is reported, if not at the condition. */
  readonly range?: Range;
  readonly placeLost?: boolean;
  readonly invalid?: string;
  /** A `check` block only warns. */
  readonly warns?: boolean;
}

export const PRECONDITION: ConditionKind = { failed: "Resource precondition failed" };
export const POSTCONDITION: ConditionKind = { failed: "Resource postcondition failed" };
export const OUTPUT_PRECONDITION: ConditionKind = { failed: "Module output value precondition failed" };
export const VALIDATION: ConditionKind = {
  failed: "Invalid value for variable",
  invalid: "Invalid variable validation result",
};
export const ASSERTION: ConditionKind = { failed: "Check block assertion failed", warns: true };

/** False if one fails. One that is unknown passes for now, and is checked again during apply. */
export function holds(conditions: readonly Condition[], kind: ConditionKind, evalContext: EvalContext): boolean {
  let passed = true;
  for (const condition of conditions) passed = holdsOne(condition, kind, evalContext) && passed;
  return passed;
}

function holdsOne({ condition, errorMessage }: Condition, kind: ConditionKind, evalContext: EvalContext): boolean {
  const { walk } = evalContext;
  const { failed, range = condition.range, placeLost, invalid = "Invalid condition result", warns } = kind;
  const written = evalContext.evaluate(condition);
  const { message, secrecy } = messageOf(errorMessage, evalContext) ?? {};
  const isValidation = failed === VALIDATION.failed;
  // Terraform holds a secret in the message against a validation only if it fails, and against other rules always.
  if (secrecy && !isValidation) walk.report([secrecy]);
  if (!written || message === undefined) return false;
  if (written.kind === "unknown") {
    append(walk.checks, evalContext.instance, { status: "unknown" });
    const detail = "This can only be checked once the plan is applied.";
    return !warns || walk.report([warning("Check block assertion known after apply", detail, range)]);
  }
  const result = convert(written, BOOL, evalContext.work);
  if (!result.ok || result.value.kind !== "bool") {
    return walk.refuse(invalid, "A condition must be true or false.", condition.range, written);
  }
  append(walk.checks, evalContext.instance, result.value.value ? { status: "pass" } : { status: "fail", message });
  if (result.value.value) return true;
  if (secrecy && isValidation) walk.report([{ ...secrecy, severity: "error", restsOn: restsOn(written) }]);
  // An object can be destroyed whatever its conditions say.
  const severity = warns || (walk.project.input.options.destroy && !isValidation) ? "warning" : "error";
  return walk.report([
    {
      severity,
      title: failed,
      detail: message,
      code: "condition-failed",
      operands: { reason: message, origin: condition.range },
      range,
      placeLost,
      restsOn: restsOn(written),
    },
  ]);
}

/** Undefined after an error. */
function messageOf(
  expression: Condition["errorMessage"],
  evalContext: EvalContext,
): { message: string; secrecy?: Diagnostic } | undefined {
  const value = evalContext.evaluate(expression);
  if (!value) return undefined;
  const text = convert(value, STRING, evalContext.work);
  if (!text.ok) {
    const tolerated = evalContext.walk.refuse("Invalid error message", "It must be a string.", expression.range, value);
    return tolerated ? { message: "" } : undefined;
  }
  if (text.value.kind !== "string") return { message: "The error message is not known yet." };
  const mark = (["sensitive", "ephemeral"] as const).find((name) => hasMark(value, name));
  if (!mark) return { message: text.value.value.trim() };
  const detail = `Such a message is never shown. Leave the ${mark} value out of it.`;
  return {
    message: `The error message is ${mark}, so it is not shown.`,
    secrecy: warning(`Error message refers to ${mark} values`, detail, expression.range),
  };
}
