import type { Change, ReportedPlan } from "../../explain/index.ts";
import { readError, readLosses, readUntitledError, type ReportedError, type ReportedLoss } from "./errors.ts";
import { readFlatChange } from "./flat-plan.ts";
import { readNestedChange } from "./nested-plan.ts";
import { readPreviewChange, type TypeOf } from "./preview.ts";

/** What the tools printed, as one post shows it. */
export interface Output {
  readonly plans: readonly ReportedPlan[];
  readonly errors: readonly ReportedError[];
  readonly losses: readonly ReportedLoss[];
  /** It is in the layout of Terraform 0.11 or earlier. */
  readonly legacy: boolean;
}

export function readOutput(lines: readonly string[], typeOf?: TypeOf): Output {
  const [plans, errors, losses]: [ReportedPlan[], ReportedError[], ReportedLoss[]] = [[], [], []];
  let current = new Map<string, Change>();
  let applied: readonly Change[] | undefined;
  let [byPosition, legacy] = [false, false];
  const closePlan = (): void => {
    if (current.size > 0) plans.push({ changes: [...current.values()], byPosition, applied });
    [current, byPosition] = [new Map(), false];
  };

  for (let at = 0; at < lines.length;) {
    const line = lines[at]!;
    const nested = readNestedChange(lines, at);
    const flat = nested ? undefined : readFlatChange(lines, at);
    const { change, end } = nested ?? flat ?? readPreviewChange(lines, at, typeOf) ?? {};
    if (change) {
      // A resource that comes a second time begins another plan.
      if (current.has(change.address)) closePlan();
      current.set(change.address, change);
      byPosition ||= !nested;
      legacy ||= flat !== undefined;
    } else if (/^\s*(?:Plan: \d|Apply complete)/.test(line)) {
      closePlan();
      if (line.includes("Apply complete")) applied = plans.at(-1)?.changes;
    }
    const error = end === undefined ? (readError(lines, at) ?? readUntitledError(lines, at, errors)) : undefined;
    if (error) errors.push(error);
    losses.push(...readLosses(lines, at));
    at = Math.max(at + 1, end ?? 0);
  }
  closePlan();
  return {
    plans,
    errors,
    losses,
    legacy:
      legacy || errors.some(({ title }) => /should be a list|cannot be computed|required field is not set/.test(title)),
  };
}
