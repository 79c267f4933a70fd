import type { Budget } from "../../../base/index.ts";
import { membersOf, type Block } from "../../../schema/index.ts";
import { summaryOf, type Value } from "../../../values/index.ts";

/** In units of work: what a provider takes to look at one written part. */
const PART = 20;

/** A resource's heading, its braces and the gap after it. */
const OUTER_LINES = 3;

/** Draws on the budget before a provider is given a configuration. */
export function payForInstance(config: Value, schema: Block, budget: Budget, planning: boolean): void {
  budget.spend(PART * summaryOf(config).lines);
  if (planning) budget.plan(plannedLines(config, schema));
}

/** About how many lines an instance takes in a plan. */
export function plannedLines(config: Value, schema: Block): number {
  return OUTER_LINES + summaryOf(config).lines + filledIn(schema);
}

/** An output is compared with its old value as one tree, which takes twice the memory of its lines. */
export function payForOutput(value: Value, budget: Budget): void {
  budget.plan(2 * summaryOf(value).lines);
}

const filledCounts = new WeakMap<Block, number>();

/** How many members a plan prints though nobody wrote them. */
function filledIn(schema: Block): number {
  let count = filledCounts.get(schema);
  if (count === undefined) {
    count = membersOf(schema).filter(([, member]) => member.computed || member.default).length;
    filledCounts.set(schema, count);
  }
  return count;
}
