import type { Assumption } from "../../../base/index.ts";
import type { PlanInput } from "../input.ts";

/** The assumptions of a result, and after them each of the user's stand-ins that it never asked for. */
export function withUnusedStandIns(made: readonly Assumption[], standIns: PlanInput["standIns"]): Assumption[] {
  const ids = new Set(made.map(({ id }) => id));
  const unused = [...standIns].filter(([id]) => !ids.has(id));
  return [
    ...made,
    ...unused.map(([id, standIn]): Assumption => {
      return { id, text: `A value is given for ${id}, but this plan does not use it.`, standIn, status: "unused" };
    }),
  ];
}
