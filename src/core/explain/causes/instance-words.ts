import { formatKey } from "../../state/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import { blameOf } from "./blame.ts";
import { namesOn } from "./inflow.ts";
import { isDifference, type Node } from "./node.ts";
import { repetitionOf, type Repetition } from "./repetition.ts";
import { drawOutcome, plannedFor } from "./wording.ts";

/** The things that come or go with some creates or destroys, each once. */
export function repetitionsOf(ends: readonly Node[], inquiry: Inquiry): Repetition[] {
  const all = ends.map(({ change }) => repetitionOf(change, inquiry));
  return [...new Map(all.map((each) => [instanceName(each), each])).values()];
}

export function instanceName({ address, key }: Repetition): string {
  return address + formatKey(key);
}

/** `the key "a"`, `the indexes 2 and 3`: those that come or go in the block of the first. */
export function keyList(repetitions: readonly Repetition[]): string {
  const [{ block, key }] = repetitions as [Repetition];
  const keys = [
    ...new Set(repetitions.flatMap((each) => (each.block === block ? formatKey(each.key).slice(1, -1) : []))),
  ];
  const [one, many] = typeof key === "number" ? ["index", "indexes"] : ["key", "keys"];
  return `the ${keys.length === 1 ? one : many} ${listing(keys)}`;
}

/** `var.zones gains an element`, `module.worker loses the key "a"`: a title for instances that come or go. */
export function growthTitle(lead: Repetition, all: readonly Repetition[], verb: "gains" | "loses"): string {
  const [source] = lead.sources.length === 1 && lead.sources[0]!.kind === "variable" ? lead.sources : [];
  const keys = keyList([lead, ...all]);
  if (!source) return `${lead.address} ${verb} ${keys}`;
  if (source.written?.isScalar)
    return `${source.name} ${verb === "gains" ? "adds" : "takes away"} ${listing(all.map(instanceName), 2)}`;
  return `${source.name} ${verb} ${typeof lead.key !== "number" ? keys : keys.startsWith("the indexes") ? "elements" : "an element"}`;
}

/** `The for_each of module.worker, which is made from var.workers,` */
export function repeater({ address, key, sources }: Repetition): string {
  const made = listing(
    sources.map(({ name }) => name),
    3,
  );
  return `The ${typeof key === "number" ? "count" : "for_each"} of ${address}${made && `, which ${sources[0]!.isGuess ? "seems to be" : "is"} made from ${made},`}`;
}

/** The source of a loose end and the names that pass its value on, if one source is known. */
export function namesLeadingTo(end: Node, inquiry: Inquiry): string[] {
  const isInstance = end.change.action === "create" || end.change.action === "delete";
  const { source, others } = isDifference(end)
    ? blameOf(end, inquiry)
    : { source: undefined, others: isInstance ? repetitionOf(end.change, inquiry).sources : [] };
  const only = source ?? (others.length === 1 ? others[0] : undefined);
  return only?.name ? [...new Set([only.name, ...namesOn(only.way)])] : [];
}

/** What the state has and the configuration lacks, or the other way round, and what the plan does about it. */
export function drawInstances(
  ends: readonly Node[],
  repetitions: readonly Repetition[],
  reason: string,
  inquiry: Inquiry,
): Storyboard {
  const isNew = ends[0]!.change.action === "create";
  const names = repetitions.map(instanceName);
  const present = excerpt("present", names, (text, index) => ({
    id: `i${index}`,
    text,
    state: isNew ? "added" : undefined,
  }));
  const absent = [{ id: "none", text: "nothing", state: "muted" } as const];
  const board = new Storyboard().column("state", "In the state", isNew ? absent : present);
  board.step("state", "In the state", `The state ${isNew ? "does not have" : "has"} ${listing(names, 3)}.`);
  board
    .column("now", "In the configuration", isNew ? present : absent)
    .step("configured", "Configured", reason, repetitions[0]!.range);
  return drawOutcome(board, ends, `So ${plannedFor(ends)}.`, ["i0"], inquiry);
}
