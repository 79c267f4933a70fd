import { useResults } from "../store/results.ts";

/** Why the plan on show has no simulated apply, for when it has none. */
export function useWhyUnapplied(): string {
  return useResults(({ shown }) => {
    if (shown?.scenario.plan !== undefined) return "This is a real plan, and only a simulated one can be applied here.";
    if (shown?.outcome === "errors") return "There is nothing to apply while the plan has errors.";
    if (shown?.outcome === "refused") return "There is no plan to apply.";
    return "This plan is too large for its apply to be simulated.";
  });
}
