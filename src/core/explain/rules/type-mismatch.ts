import type { Diagnostic } from "../../base/index.ts";
import { unlikeResults } from "../errors/conditional.ts";
import { anyError } from "../errors/general.ts";
import { isConversion, misfit } from "../errors/misfit.ts";
import { suspectsFor, type Told } from "../errors/refusal.ts";
import { repetitionType } from "../errors/repetition.ts";
import { Scene } from "../errors/scene.ts";
import type { Rule } from "../rule.ts";

/** Values have no common type, or do not convert to the one that is asked for. */
export const rule: Rule = {
  kind: "type-mismatch",
  rank: 210,
  detect: (inquiry) =>
    suspectsFor(inquiry, isTypeMismatch, (refusal) => tell(new Scene(refusal)) ?? anyError(new Scene(refusal))),
};

function isTypeMismatch({ code, operands }: Diagnostic): boolean {
  if (code === "function-refused") return operands?.wanted !== undefined || isConversion(operands?.by);
  if (code === "repetition-type") return operands?.by !== "count" || operands.given !== "number";
  return (
    code === "argument-type" || code === "variable-type" || code === "operand-type" || code === "conditional-types"
  );
}

function tell(scene: Scene): Told | undefined {
  const { code } = scene.error!;
  if (code === "repetition-type") {
    const whole = scene.search.whole();
    return whole && repetitionType(scene, scene.search.operand(whole));
  }
  if (code !== "conditional-types") return misfit(scene);
  const failing = scene.search.failing();
  return failing && unlikeResults(scene, failing);
}
