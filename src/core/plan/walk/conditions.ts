import { error, warning, type Diagnostic, type Range } from "../../base/index.ts";
import type { Condition } from "../../config/index.ts";
import { restsOn } from "../../evaluate/index.ts";
import { BOOL, convert, hasMark, isSensitive, STRING } from "../../values/index.ts";
import type { Frame } from "./frame.ts";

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
export const ASSERTION: ConditionKind = { failed: "Check block assertion failed", warns: true };

/** False if one fails. One that is unknown passes for now, and is checked again during apply. */
export function holds(conditions: readonly Condition[], kind: ConditionKind, frame: Frame): boolean {
  let passed = true;
  for (const condition of conditions) passed = holdsOne(condition, kind, frame) && passed;
  return passed;
}

function holdsOne({ condition, errorMessage }: Condition, kind: ConditionKind, frame: Frame): boolean {
  const written = frame.evaluate(condition);
  const message = messageOf(errorMessage, frame);
  if (!written || message === undefined) return false;
  const report = (diagnostic: Diagnostic): boolean => frame.walk.report([{ ...diagnostic, restsOn: restsOn(written) }]);
  if (written.kind === "unknown") {
    if (!kind.warns) return true;
    return report(
      warning(
        "Check block assertion known after apply",
        "This can only be checked once the plan is applied.",
        condition.range,
      ),
    );
  }
  const result = convert(written, BOOL, frame.work);
  if (!result.ok || result.value.kind !== "bool") {
    return report(
      error(kind.invalid ?? "Invalid condition result", "A condition must be true or false.", condition.range),
    );
  }
  return (
    result.value.value ||
    report({
      ...(kind.warns ? warning : error)(kind.failed, message, kind.range ?? condition.range),
      placeLost: kind.placeLost,
    })
  );
}

function messageOf(expression: Condition["errorMessage"], frame: Frame): string | undefined {
  const value = frame.evaluate(expression);
  if (!value) return undefined;
  const text = convert(value, STRING, frame.work);
  if (!text.ok) {
    return frame.walk.report([
      {
        ...error("Invalid error message", "error_message must be a string.", expression.range),
        restsOn: restsOn(value),
      },
    ])
      ? ""
      : undefined;
  }
  if (isSensitive(value) || hasMark(value, "ephemeral"))
    return "The error message holds a sensitive value, so it is not shown.";
  return text.value.kind === "string" ? text.value.value.trim() : "The error message is not known yet.";
}
