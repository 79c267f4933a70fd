import type { Rulebook } from "../rulebook.ts";

export type PlanSort = "errors" | "changes" | "values";

/** Parts of the registry, each for one sort of plan. A kind that is in none is found only by all the rules together. */
export const PARTIAL_RULEBOOKS: Readonly<Record<PlanSort, () => Promise<{ readonly rulebook: Rulebook }>>> = {
  errors: () => import("./errors.ts"),
  changes: () => import("./changes.ts"),
  values: () => import("./values.ts"),
};
