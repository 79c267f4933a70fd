import type { Asked, StepName } from "../../core/internal.ts";
import { firstEvaluated } from "../../views/expressions.ts";
import { current, sessionFor } from "./current.ts";

export async function findExpression(wanted: readonly Asked[]): Promise<StepName | undefined> {
  const { scenario, explainer } = current();
  const typed = wanted.find((asked) => "console" in asked)?.console;
  return firstEvaluated(wanted, await (typed === undefined ? explainer() : sessionFor(scenario, typed)));
}
