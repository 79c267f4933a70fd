import { formatPath, type Path, type Range } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { isSensitive, valueAt, type Value } from "../../values/index.ts";
import { differencesBetween, differencesOf, placeName, type Difference } from "../causes/differences.ts";
import type { TracedCause } from "../causes/find-causes.ts";
import { graphOf } from "../causes/graph.ts";
import { inflowsOf } from "../causes/inflow.ts";
import { linkSteps } from "../causes/link-steps.ts";
import type { Link, Node } from "../causes/node.ts";
import { linksTo } from "../causes/reach.ts";
import { isFirstPlan } from "../causes/repetition.ts";
import { spellingOf } from "../causes/spelling.ts";
import { changeItem, movement, sidesOf } from "../causes/wording.ts";
import { Storyboard, type Drawn } from "../draw/storyboard.ts";
import { counted, listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import { alike, overlap } from "../read/compare.ts";
import type { Item, Step } from "../step.ts";

/** The steps from a cause to one part of a change, or with an empty path to the change as a whole. */
export function stepsFromCause(
  inquiry: Inquiry,
  causes: readonly TracedCause[],
  change: ResourceChange,
  path: Path,
): readonly Step[] {
  const isSame = path.length > 0 && alike(valueAt(change.before, path), valueAt(change.after, path));
  if (isSame || isFirstPlan(inquiry) || (path.length > 0 && change.action === "create")) return [];
  const own: readonly Node[] = graphOf(inquiry)
    .differencesIn(change)
    .filter(({ difference }) => path.length > 0 && overlap(difference.path, path));
  const holders = causes.filter(({ reach }) => reach.changes.has(change));
  const traced = holders.find(({ reach }) => own.some((node) => reach.nodes.has(node))) ?? holders[0];
  if (!traced) return [];
  const { cause, reach } = traced;
  const last = own.flatMap(({ from }) => from).find(({ from }) => reach.nodes.has(from));
  const links: Link[] = last
    ? [...linksTo(reach, last.from.change), last]
    : own.length > 0
      ? []
      : linksTo(reach, change);
  const first = links[0]?.from.change ?? change;
  const others = path.length === 0 ? holders.filter((other) => other !== traced) : [];
  const also =
    others.length > 0
      ? ` It has ${others.length === 1 ? "another cause" : "other causes"} too: ${listing(others, 3, (other) => other.cause.title)}.`
      : "";
  const board = new Storyboard().column("root", "The cause", [
    { id: "root", text: cause.title, note: cause.kind, state: "changed" },
  ]);
  board.column("outcome", "The plan", [changeItem(first, ["root"])]);
  board.step("root", "The cause", `${cause.title}. ${traced.ownSummary}${also}`, cause.range);
  return [...board.done().steps, ...linkSteps(links, inquiry)];
}

/** For a line of the note about objects that have changed outside Terraform. */
export function driftSteps(drift: ResourceChange, path: Path, causes: readonly TracedCause[]): Drawn {
  const differences = differencesOf(drift)
    .filter((each) => overlap(each.path, path))
    .slice(0, 8);
  const board = new Storyboard();
  const column = (side: "before" | "after"): Item[] =>
    differences.length === 0
      ? [{ id: "object", text: side === "after" && drift.action === "delete" ? "nothing" : drift.address }]
      : differences.map((each, index) => ({
          id: `d${index}`,
          text: sidesOf(drift, each)[side] ?? "nothing",
          note: placeName(each),
        }));
  board
    .column("state", "Last applied", column("before"))
    .step("state", "Last applied", `This is ${drift.address} as the state last saved it.`);
  const found =
    drift.action === "delete"
      ? "it is gone"
      : listing(differences, 3, (each) => `${placeName(each)} ${movement(drift, each)}`) || "this part is as it was";
  const cause = causes.find((each) => each.cause.kind === "drift" && each.cause.address === drift.address)?.cause;
  const effect = cause
    ? ` ${counted(cause.changes.length, "change")} in the plan ${cause.changes.length === 1 ? "follows" : "follow"} from that.`
    : "";
  board.column("found", "The refresh finds", column("after"));
  return board
    .step("refreshed", "Refreshed", `Before it plans, Terraform reads the object again, and ${found}.${effect}`)
    .done();
}

/** How two strings differ where printing both would not show it: in their JSON, their lines or their spelling. */
export function innerDifferences(change: ResourceChange, path: Path, before: Value, after: Value): Difference[] {
  if (before.kind !== "string" || after.kind !== "string" || isSensitive(before) || isSensitive(after)) return [];
  const differences = differencesBetween(before, after, path);
  const isLong = Math.max(before.value.length, after.value.length) > 64;
  const isTelling = differences.some((each) => isLong || each.inside || each.isLine || spellingOf(each));
  return isTelling && !sidesOf(change, differences[0]!).isSecret ? differences : [];
}

export function drawInner(
  board: Storyboard,
  change: ResourceChange,
  differences: readonly Difference[],
  range: Range | undefined,
): void {
  const shown = differences.slice(0, 8);
  const column = (side: "before" | "after"): Item[] =>
    shown.flatMap((difference, index) => {
      const text = sidesOf(change, difference)[side];
      const state = difference.before && difference.after ? "changed" : side === "before" ? "removed" : "added";
      return text ? { id: index === 0 ? "value" : `d${index}`, text, note: placeName(difference), state } : [];
    });
  const { path, inside, isLine } = shown[0]!;
  const form = inside
    ? "holds JSON, and only the parts that differ are shown"
    : isLine
      ? "has several lines, and only those that differ are shown"
      : "is shown where it differs";
  board.column("state", "In the state", column("before")).step("state", "In the state", `${formatPath(path)} ${form}.`);
  const spelling = spellingOf(shown[0]!);
  const what = listing(differences, 3, (difference) => `${placeName(difference)} ${movement(change, difference)}`);
  board
    .column("plan", "In the plan", column("after"))
    .step("planned", "Planned", `${what}.${spelling ? ` They differ only in ${spelling}.` : ""}`, range);
}

/** Where a value in a real plan comes from, as far as its references show. */
export function realOrigin(
  inquiry: Inquiry,
  change: ResourceChange | undefined,
  path: Path,
  after: Value,
  text: string,
): string {
  const name = formatPath(path) || "The output";
  const isUnknown = after.kind === "unknown";
  const planned = isUnknown ? `${name} is known only after apply.` : `${name} is planned as ${text}.`;
  if (!change) return planned;
  const inflows = inflowsOf(inquiry);
  const inflow = inflows.ofArgument(change, String(path[0]));
  const isDecisive = graphOf(inquiry)
    .differencesIn(change)
    .some(({ difference }) => overlap(difference.path, path));
  if (inflow) {
    const read = [
      ...inflow.targets.map(({ address, attribute }) => [address, attribute].filter(Boolean).join(".")),
      ...inflow.sources.flatMap((source) => (source.isGuess || source.way ? [] : source.name || [])),
    ];
    return `${planned} ${read.length > 0 ? `Its argument is made from ${listing([...new Set(read)])}.` : "It is written in the resource itself."}`;
  }
  const isKnownUnset = inflows.block(change) && !(inflows.isPartial(change) && path.length > 1);
  if (!isUnknown)
    return isKnownUnset ? `${planned} The configuration does not set it, so it is the provider's.` : planned;
  if (isDecisive) return planned;
  const when = isReplacement(change.action)
    ? "for the new object"
    : change.action === "update"
      ? "again in any update"
      : "during apply";
  return `${planned} ${isKnownUnset ? "The configuration does not set it: the" : "Most likely the"} provider fills it in ${when}.`;
}
