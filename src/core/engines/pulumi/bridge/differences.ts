import type { Budget } from "../../../base/index.ts";
import { sameValue } from "../../../values/index.ts";
import { isBlank, type Property } from "./properties.ts";

/** How one property differs between the saved outputs and the new inputs. With `parts`, only those differ. */
export interface Difference {
  readonly old?: Property;
  readonly next?: Property;
  readonly parts?: ReadonlyMap<string | number, Difference>;
}

export interface Comparing {
  readonly reportsWholeSets: boolean;
  readonly budget: Budget;
}

/** The legacy SDK saves a zero value for whatever is not given. */
function isZero(property: Property): boolean {
  const { value } = property;
  return isBlank(property) || ("value" in value && !value.value);
}

export function differenceOf(
  old: Property | undefined,
  next: Property | undefined,
  comparing: Comparing,
): Difference | undefined {
  comparing.budget.spend(1);
  if (!old || !next) return (old ?? next) && { old, next };
  let parts: Map<string | number, Difference>;
  if (old.entries && next.entries) parts = entryDifferences(old, next, comparing);
  else if (old.items && next.items)
    parts = itemDifferences(old.items, next.items, next.value.kind === "set", comparing);
  else return next.value.kind !== "unknown" && sameValue(old.value, next.value) ? undefined : { old, next };
  return parts.size > 0 ? { old, next, parts } : undefined;
}

function entryDifferences(old: Property, next: Property, comparing: Comparing): Map<string, Difference> {
  const differences = new Map<string, Difference>();
  // Only a field of a schema has `computed`. The keys of a map are the user's own, and each of them counts.
  const isField = (property: Property | undefined): boolean => property !== undefined && "computed" in property;
  for (const key of new Set([...old.entries!.keys(), ...next.entries!.keys()])) {
    const [was, is] = [old.entries!.get(key), next.entries!.get(key)];
    if (!is && isField(was) && (was!.computed || isZero(was!))) continue;
    if (!was && isField(is) && isZero(is!)) continue;
    const difference = differenceOf(was, is, comparing);
    if (difference) differences.set(key, difference);
  }
  return differences;
}

/** A set's old members are listed in hash order and its new ones as they are written, and then paired by index. */
function itemDifferences(
  old: readonly Property[],
  next: readonly Property[],
  isSet: boolean,
  comparing: Comparing,
): Map<number, Difference> {
  const isIn = (others: readonly Property[], compare: (other: Property) => Difference | undefined): boolean =>
    isSet && others.some((other) => !compare(other));
  const removed = old.map((item) => (isIn(next, (other) => differenceOf(item, other, comparing)) ? undefined : item));
  const added = next.map((item) => (isIn(old, (other) => differenceOf(other, item, comparing)) ? undefined : item));
  const whole = isSet && comparing.reportsWholeSets && [...removed, ...added].some(Boolean);
  const differences = new Map<number, Difference>();
  for (let index = 0; index < Math.max(old.length, next.length); index++) {
    const [was, is] = whole ? [old[index], next[index]] : [removed[index], added[index]];
    const difference = differenceOf(was, is, comparing) ?? (whole && !is?.entries ? { old: was, next: is } : undefined);
    if (difference) differences.set(index, difference);
  }
  return differences;
}
