import type { Asked, StepName } from "../../core/internal.ts";
import { current, sessionFor } from "./current.ts";

/** The name of the first of these expressions that Terraform evaluated, with the step to open it at. */
export async function findExpression(wanted: readonly Asked[]): Promise<StepName | undefined> {
  const { scenario, explainer } = current();
  for (const asked of wanted) {
    const session = await ("console" in asked ? sessionFor(scenario, asked.console) : explainer());
    const story = session.stepThrough(asked);
    if (story)
      return { kind: story.kind, address: story.address, attribute: story.attribute, step: story.expression?.start };
  }
  return undefined;
}
