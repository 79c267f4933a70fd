import { planDetails, type Planned } from "../engines/terraform/index.ts";
import type { Plan } from "../plans/index.ts";
import type { Release } from "../releases/index.ts";
import { renderPlanJson } from "../render/index.ts";

/** The text of `terraform show -json`. */
export function writeJson(plan: Plan, release: Release, { forDetails }: Planned): string {
  return renderPlanJson(plan, release, planDetails(...forDetails));
}
