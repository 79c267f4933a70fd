import type { Path } from "../../base/index.ts";
import { hasSchema, isReplacement, type ResourceChange } from "../../plans/index.ts";
import { isSequence, isRecord, isWhollyKnown, partAt, valueAt } from "../../values/index.ts";
import { alike, isEmpty } from "../read/compare.ts";
import { differencesOf, faintDifferences, isTag, type Difference } from "./differences.ts";
import { MERGED_TAGS, UNKNOWN_FLOW, type Inflows } from "./inflow.ts";
import type { DifferenceNode } from "./node.ts";

const ASKED_FOR = new Set<ResourceChange["reason"]>([
  "replace_by_request",
  "replace_by_triggers",
  "replace_because_tainted",
]);

/**
 * The differences that make a change what it is: those that force a replacement, or all that an update is asked for.
 * What the provider fills in or resets because there is a change at all is left out.
 */
export function decisiveDifferences(change: ResourceChange, inflows: Inflows): DifferenceNode[] {
  const replaces = isReplacement(change.action);
  if ((!replaces && change.action !== "update") || (ASKED_FOR.has(change.reason) && change.replacePaths.length === 0))
    return [];
  const nodeOf = (difference: Difference): DifferenceNode => {
    const forces = replaces && change.replacePaths.some((path) => sharesNames(path, difference.path));
    return { change, difference, forces, inflow: inflowOf(change, difference, inflows), from: [], to: [] };
  };
  const all = differencesOf(change)
    .filter((difference) => !repeatsOwnTag(change, difference))
    .map(nodeOf);
  // A line that is marked as changed, and has lost its values, is a real difference.
  const faint = (): DifferenceNode[] =>
    change.valueless?.length ? [] : faintDifferences(change.before, change.after).map(nodeOf);
  const forcing = (nodes: readonly DifferenceNode[]): DifferenceNode[] => nodes.filter(({ forces }) => forces);
  const isAsked = (node: DifferenceNode): boolean => node.inflow !== undefined && !isComputed(node);
  const isKnown = ({ difference }: DifferenceNode): boolean => difference.after?.kind !== "unknown";
  const isUnset = ({ inflow, difference }: DifferenceNode): boolean => !inflow && isEmpty(difference.after);

  const choices: (() => DifferenceNode[])[] = replaces
    ? [
        () => forcing(all).filter(isAsked),
        () => forcing(all).filter(isKnown),
        () => forcing(faint()),
        // Plan JSON before 0.15 does not say what forces a replacement, but tags never do. And a computed attribute
        // that forces one is unknown only because something else is edited.
        () => all.filter((node) => isAsked(node) && node.difference.after && !isTag(node.difference)),
        () => forcing(all),
        () => all.filter(isKnown),
      ]
    : [() => all.filter((node) => isAsked(node) || isUnset(node)), () => all.filter(isKnown), faint];
  for (const choose of choices) {
    const chosen = choose();
    if (chosen.length > 0) return chosen;
  }
  return [];
}

/** Positions are left out, since the plan gives those of either side, or none for a set. */
function sharesNames(a: Path, b: Path): boolean {
  const [first = [], second = []] = [a, b].map((path) => path.filter((step) => typeof step === "string"));
  return first.every((name, index) => (second[index] ?? name) === name);
}

/** `tags_all` shows each edit to `tags` a second time. */
function repeatsOwnTag({ before, after }: ResourceChange, { path: [name, key], after: value }: Difference): boolean {
  if (!MERGED_TAGS.has(String(name))) return false;
  const own = [name === "tags_all" ? "tags" : "labels", ...(key === undefined ? [] : [key])];
  return (key === undefined && value?.kind === "unknown") || !alike(valueAt(before, own), valueAt(after, own));
}

function inflowOf(change: ResourceChange, { path }: Difference, inflows: Inflows): DifferenceNode["inflow"] {
  const name = String(path[0]);
  const written = inflows.ofArgument(change, name);
  if (written || MERGED_TAGS.has(name)) return written ?? UNKNOWN_FLOW;
  if (change.config && hasSchema(change))
    return partAt(change.config, name)?.kind === "null" || inflows.block(change) ? undefined : UNKNOWN_FLOW;
  const sides = [change.before, change.after].flatMap((side) => partAt(side, name) ?? []);
  const mayBeDynamic =
    inflows.isPartial(change) && sides.some((value) => isSequence(value) && value.items.some(isRecord));
  return mayBeDynamic || !inflows.block(change) ? UNKNOWN_FLOW : undefined;
}

/** An unknown that the provider puts in a block of the user's, or that takes the place of nothing in a report. */
function isComputed({ change, difference: { path, before, after }, inflow, forces }: DifferenceNode): boolean {
  if (after?.kind !== "unknown") return false;
  const configured = change.config && partAt(change.config, path[0]!);
  if (configured) return isWhollyKnown(configured);
  if (inflow === UNKNOWN_FLOW) return !forces && isEmpty(before) && typeof path.at(-1) !== "number";
  return (
    !inflow?.isPartial &&
    !inflow?.impure &&
    path.length > 1 &&
    inflow?.sources.length === 1 &&
    inflow.targets.length === 0
  );
}
