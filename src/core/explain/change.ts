import { EMPTY_BLOCK } from "../schema/index.ts";
import type { ResourceChange } from "../plans/index.ts";
import { RULES } from "./all-rules.ts";
import { explainPlan } from "./explain-plan.ts";
import type { Finding } from "./finding.ts";
import type { History } from "./history.ts";

// For the readers of plan text, until they give a `Plan`.

export type Change = Omit<ResourceChange, "instance" | "provider" | "schema">;

export interface ReportedPlan {
  readonly changes: readonly Change[];
  readonly byPosition?: boolean;
  readonly applied?: readonly Change[];
}

export function findingsInChanges({ changes, byPosition, applied = [] }: ReportedPlan): readonly Finding[] {
  const instance = { module: [], mode: "managed", type: "", name: "" } as const;
  const [plan, earlier] = [changes, applied].map((each) => ({
    resources: each.map((change) => ({ instance, provider: "", schema: EMPTY_BLOCK, ...change })),
    outputs: [],
    diagnostics: [],
    byPosition,
  }));
  return explainPlan(plan!, { applied: earlier }, RULES).findings;
}

export function findFindings(history: History): readonly Finding[] {
  return explainPlan(history.plan, { history }, RULES).findings;
}
