import { NO_PATH, type Range } from "../../base/index.ts";
import { keyOf, type Step } from "../../syntax/index.ts";
import { isWhollyKnown, partsOf, withCause, type Cause, type UnknownValue, type Value } from "../../values/index.ts";

/** A few causes explain an unknown as well as a thousand would. */
const MOST_CAUSES = 4;

/** The cause of an unknown that the expression at `range` computed from these operands. */
export function derivedFrom(operands: readonly Value[], range: Range): Cause {
  const from: Cause[] = [];
  collectCauses(operands, from);
  return { reason: "derived", range, from };
}

function collectCauses(values: Iterable<Value>, found: Cause[]): void {
  for (const value of values) {
    if (found.length === MOST_CAUSES) return;
    if (value.kind === "unknown" && value.cause) found.push(value.cause);
    else if (!isWhollyKnown(value)) collectCauses(partsOf(value), found);
  }
}

/** The same unknown, as read by the reference at `range`. */
export function readThrough(unknown: UnknownValue, address: string, steps: readonly Step[], range: Range): Value {
  const from = unknown.cause ? [unknown.cause] : [];
  return withCause(unknown, {
    reason: "reference",
    address,
    path: steps.length > 0 ? steps.map(keyOf) : NO_PATH,
    range,
    from,
  });
}
