import { sameValue } from "../../values/index.ts";
import type { OutputChange, Plan, ResourceChange, Tolerated } from "../plan.ts";
import { quotedErrors, readErrors, type PrintedError } from "./errors.ts";
import { readFlatChange } from "./flat-plan.ts";
import { withJsonErrors } from "./json-errors.ts";
import { readTolerated } from "./mismatch.ts";
import { quotedPlanLines, readFragment, readNestedChange, readOutputChanges } from "./nested-plan.ts";
import { readPreviewChange, readPreviewRow, type TypeOf } from "./preview.ts";

/** A plan that was read from text. */
export interface PrintedPlan extends Plan {
  /** A plan that stands earlier in the same text and was applied. */
  readonly applied?: PrintedPlan;
}

/** All that the tools printed, as one text shows it. */
export interface Output {
  readonly plans: readonly PrintedPlan[];
  readonly errors: readonly PrintedError[];
  readonly tolerated: readonly Tolerated[];
  /** It is in the layout of Terraform 0.11 or earlier. */
  readonly legacy: boolean;
}

/** The log of a long apply repeats its resources, and each repeat would be a plan to explain. */
const MOST_APPLY_LINES = 400;

/** Finds plans and errors among other lines, which `cleanOutput` has cleaned. */
export function readOutput(lines: readonly string[], typeOf?: TypeOf): Output {
  const { plans, outside, legacy } = readPlans(lines, typeOf);
  const pasted = readErrors(withJsonErrors(outside));
  const errors = plans.length + pasted.length > 0 ? pasted : quotedErrors(outside);
  const isOld = ({ title }: PrintedError): boolean =>
    /should be a list|cannot be computed|required field is not set|diffs didn't match/.test(title);
  return { plans, errors, tolerated: readTolerated(outside), legacy: legacy || errors.some(isOld) };
}

/** The same lines, with those of plans made empty. */
export function withoutPlans(lines: readonly string[]): string[] {
  return readPlans(lines).outside;
}

function readPlans(
  lines: readonly string[],
  typeOf?: TypeOf,
): { plans: PrintedPlan[]; outside: string[]; legacy: boolean } {
  const plans: PrintedPlan[] = [];
  let current = new PlanBuilder();
  let applied: PrintedPlan | undefined;
  let legacy = false;
  /** The lines before this one have been found to be no fragment of a plan. */
  let plainUntil = 0;
  let applyingUntil = -1;
  const close = (): void => {
    if (!current.isEmpty) plans.push(current.build(applied));
    current = new PlanBuilder();
  };
  const add = (change: ResourceChange, byPosition = false): void => {
    // A resource that comes a second time begins another plan.
    if (current.ended || current.has(change)) close();
    current.add(change, byPosition);
  };

  /** Reads a part of a plan, if one starts at this line, and gives the line after it. */
  const readPart = (at: number): number | undefined => {
    const nested = readNestedChange(lines, at);
    if (nested) {
      if (!nested.found.isDrift) add(nested.found.change);
      else if (current.hasChanges) close();
      if (nested.found.isDrift) current.drift.push(nested.found.change);
      return nested.end;
    }
    // Up to 0.11 an apply prints the same lines again, under "Creating..." or "Modifying...".
    const isApplying = /ing\.\.\./.test(lines[at - 1] ?? "") || (at === applyingUntil && / => /.test(lines[at]!));
    if (isApplying) applyingUntil = at + 1;
    const flat = isApplying && /^\s*\w/.test(lines[at]!) ? undefined : readFlatChange(lines, at);
    const positional = flat ?? readPreviewChange(lines, at, typeOf);
    legacy ||= flat !== undefined;
    if (positional) add(positional.found, true);
    const outputs = positional ? undefined : readOutputChanges(lines, at);
    if (outputs) current.outputs = outputs.found;
    const fragment = positional || outputs || at < plainUntil ? undefined : readFragment(lines, at);
    if (fragment?.found) add(fragment.found);
    else if (fragment) plainUntil = fragment.end;
    return (positional ?? outputs ?? (fragment?.found && fragment))?.end;
  };

  const quoted: string[] = [];
  const outside = lines.map(() => "");
  for (let at = 0; at < lines.length;) {
    const line = lines[at]!;
    const end = readPart(at);
    if (end === undefined) {
      if (/^\s*Plan: \d/.test(line)) current.ended = true;
      if (/^\s*Apply complete/.test(line)) {
        close();
        applied = plans.at(-1);
      }
      outside[at] = line;
      if (at >= plainUntil) quoted.push(...quotedPlanLines(line));
    }
    at = Math.max(at + 1, end ?? 0);
  }
  close();
  // What a sentence quotes is usually a line of the plan that stands beside it, so it counts only where that shows none.
  const isBlank = ({ resources, drift, outputs }: Plan): boolean =>
    outputs.length === 0 && !drift?.length && resources.every(({ before, after }) => sameValue(before, after));
  if (plans.every(isBlank) && quoted.length > 0) plans.push(...readPlans(quoted).plans);
  // An update that 0.11 prints as it applies it tells as much as its plan.
  const modified =
    plans.length === 0 && !outside.some((line) => /\berror/i.test(line))
      ? outside.slice(0, MOST_APPLY_LINES).flatMap(asPlanLine)
      : [];
  if (modified.some((line) => line.startsWith("~")))
    plans.push(...readPlans(modified).plans.filter((plan) => !isBlank(plan)));
  // Pulumi's table stands above the details, if there are any, and tells less.
  if (plans.every(isBlank)) {
    for (const line of outside) {
      const row = readPreviewRow(line, typeOf);
      if (row && !current.has(row)) current.add(row, true);
    }
    close();
  }
  return { plans, outside, legacy };
}

/** A line of an apply of 0.11 as its plan has it. Any other is left empty. */
function asPlanLine(line: string): string {
  const address = /^(\S{1,300}?):? Modifying\.\.\./.exec(line)?.[1];
  return address ? `~ ${address}` : /^ +[\w.%#-]+: .* => /.test(line) ? line : "";
}

class PlanBuilder {
  readonly drift: ResourceChange[] = [];
  outputs: readonly OutputChange[] = [];
  /** Its totals were read, so only its outputs can follow. */
  ended = false;
  private readonly changes = new Map<string, ResourceChange>();
  private byPosition = false;

  get hasChanges(): boolean {
    return this.changes.size > 0;
  }

  get isEmpty(): boolean {
    return !this.hasChanges && this.drift.length + this.outputs.length === 0;
  }

  has(change: ResourceChange): boolean {
    return this.changes.has(keyOf(change));
  }

  add(change: ResourceChange, byPosition: boolean): void {
    this.changes.set(keyOf(change), change);
    this.byPosition ||= byPosition;
  }

  build(applied?: PrintedPlan): PrintedPlan {
    const { drift, outputs, byPosition } = this;
    return {
      readFrom: "text",
      resources: [...this.changes.values()],
      outputs,
      drift,
      diagnostics: [],
      byPosition,
      applied,
    };
  }
}

function keyOf({ address, deposed = "" }: ResourceChange): string {
  return `${address} ${deposed}`;
}
