import { checkLimit, type Assumption } from "../base/index.ts";
import type { Plan } from "../plans/index.ts";
import { HOW_TO_MAKE, UnreadablePlan } from "../plans/json/index.ts";
import { cleanOutput, readOutput } from "../plans/text/index.ts";
import type { Line } from "../render/index.ts";
import { clickableLines } from "./clickable-text.ts";

/** What `terraform plan` printed. Its readers are large, so they load only for a plan that is not JSON. */
export function readPlanText(text: string): { plan: Plan; assumptions: Assumption[]; lines: () => readonly Line[] } {
  checkLimit("inputSize", text.length);
  if (text.startsWith("PK\u0003\u0004"))
    throw new UnreadablePlan(`This is a saved plan, which only Terraform can open. ${HOW_TO_MAKE}`);
  const rows = cleanOutput(text).trimEnd().split("\n");
  checkLimit("planSize", rows.length);
  const { plans, errors, tolerated } = readOutput(rows);
  const printed = plans.at(-1);
  if (!printed && !rows.some((row) => /^\s*No changes\./.test(row)))
    throw new UnreadablePlan(
      `This text has no line of a plan, such as "# … will be created" or "No changes.". ${HOW_TO_MAKE}`,
    );
  const plan: Plan = { resources: [], outputs: [], ...printed, diagnostics: errors, tolerated, readFrom: "text" };
  const assumptions = missingChanges(plan, rows);
  return {
    plan: { ...plan, isWhole: assumptions.length === 0 },
    assumptions,
    lines: () => clickableLines(rows, plan),
  };
}

/** Holds what was read against the plan's own totals, which tells a plan that was cut. */
function missingChanges({ resources }: Plan, rows: readonly string[]): Assumption[] {
  const totals = rows.findLast((row) => /^\s*Plan: \d/.test(row));
  const stated = [...(totals ?? "").matchAll(/(\d+) to (?:add|change|destroy)/g)].reduce(
    (sum, [, count]) => sum + Number(count),
    0,
  );
  const shown = resources.flatMap(({ action }) => action.match(/create|update|delete/g) ?? []).length;
  if (shown === 0 ? !totals || stated === 0 : totals && shown >= stated) return [];
  const text = totals
    ? `The plan's totals count ${stated} actions, and its text shows ${shown}. The rest was cut, and is not explained.`
    : 'The text ends before the line "Plan: …", so it may be cut. Only what it shows is explained.';
  return [{ id: "plan-cut", text }];
}
