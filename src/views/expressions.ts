import type { Asked, Session, StepName, Story } from "../core/internal.ts";

/** Where the expression that a finding, an error or a line of the plan is about may be, the likeliest first. */
export function expressionsAbout({
  address,
  attribute,
  range,
}: Pick<Story, "address" | "attribute" | "range">): Asked[] {
  const atPlace = range ? [{ file: range.file, offset: range.start, instance: address }] : [];
  return [{ kind: "expression", address, attribute }, ...atPlace];
}

/** The name of the first of these expressions that Terraform evaluated, with the step to open it at. */
export function firstEvaluated(wanted: readonly Asked[], session: Session): StepName | undefined {
  for (const asked of wanted) {
    const story = session.stepThrough(asked);
    if (story)
      return { kind: story.kind, address: story.address, attribute: story.attribute, step: story.expression?.start };
  }
  return undefined;
}
