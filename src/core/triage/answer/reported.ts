import type { Item, Step } from "../../explain/index.ts";

/** What all findings share that are read from a report: with no source, they have no colours and no edits. */
export const REPORTED = { basis: "reported", elements: [], fixes: [] } as const;

/** Each step adds one column, which is titled like the step. */
export function reportedSteps(
  steps: readonly (Pick<Step, "key" | "label" | "caption"> & { readonly items: readonly Item[] })[],
): Step[] {
  const columns = steps.map(({ key, label, items }) => ({ key, title: label, items }));
  return steps.map(({ key, label, caption }, index) => ({
    key,
    label,
    caption,
    ranges: [],
    frame: { columns: columns.slice(0, index + 1) },
  }));
}
