import { groupBy, type Range } from "../../base/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import type { Chain, ChainEdge, ChainNode } from "../cause.ts";
import { counted } from "../draw/words.ts";
import type { Node } from "./node.ts";
import type { Reach } from "./reach.ts";
import { harmOf } from "./wording.ts";

const MOST_ACROSS = 6;
const MOST_DEPTH = 7;

interface Group {
  readonly id: string;
  depth: number;
  readonly changes: ResourceChange[];
}

/** `leadingTo` gives the names before a loose end, and `range` the place of the first of them. */
export function chainOf(
  ends: readonly Node[],
  reach: Reach,
  leadingTo: (end: Node) => readonly string[],
  range?: Range,
): Chain {
  const names = new Map<string, ChainNode>();
  const leads = new Map(ends.map((end) => [end, leadingTo(end)]));
  const depths = new Map<ResourceChange, number>();
  for (const [end, all] of leads) {
    const kept = all.filter((name) => names.has(name) || names.size < MOST_ACROSS);
    let depth = 0;
    for (const name of kept) {
      if (!names.has(name))
        names.set(name, { id: name, label: name, depth, changes: [], range: names.size === 0 ? range : undefined });
      depth = Math.max(depth, names.get(name)!.depth + 1);
    }
    leads.set(end, kept);
    depths.set(end.change, Math.max(depth, depths.get(end.change) ?? 0));
  }

  const groups = new Map<string, Group>();
  const idOf = ({ instance, action }: ResourceChange): string => `${action} ${declaredAddress(instance)}`;
  for (const [change, link] of reach.changes) {
    const id = idOf(change);
    const depth = link ? groups.get(idOf(link.from.change))!.depth + 1 : depths.get(change)!;
    if (!groups.has(id)) groups.set(id, { id, depth: Math.min(depth, MOST_DEPTH), changes: [] });
    groups.get(id)!.changes.push(change);
  }

  // A resource that is reached in two ways stands after both, so that each has its edge.
  const pairs = new Map(
    reach.links.map(({ from, to }) => [
      `${idOf(from.change)}\n${idOf(to.change)}`,
      [from, to].map(({ change }) => groups.get(idOf(change))!) as [Group, Group],
    ]),
  );
  for (let round = 0; round < MOST_DEPTH; round++) {
    for (const [from, to] of pairs.values()) {
      if (from !== to && !pairs.has(`${to.id}\n${from.id}`))
        to.depth = Math.min(Math.max(to.depth, from.depth + 1), MOST_DEPTH);
    }
  }

  const nodes = new Map(names);
  for (const [depth, level] of groupBy(groups.values(), (group) => group.depth)) {
    const ranked = level.toSorted((a, b) => harmOf(b.changes[0]!) - harmOf(a.changes[0]!));
    const folded = ranked.length > MOST_ACROSS ? ranked.splice(MOST_ACROSS - 1) : [];
    for (const { id, changes } of ranked) {
      const [{ address, instance, action, range: place }] = changes as [ResourceChange];
      const label = changes.length === 1 ? address : `${declaredAddress(instance)} × ${changes.length}`;
      nodes.set(id, { id, label, depth, action, changes: changes.map((change) => change.address), range: place });
    }
    const rest = folded.flatMap(({ changes }) => changes);
    const action = rest.every((change) => change.action === rest[0]!.action) ? rest[0]?.action : undefined;
    const node = {
      id: `more ${depth}`,
      label: counted(folded.length, "more resource"),
      depth,
      action,
      changes: rest.map(({ address }) => address),
    };
    for (const { id } of folded) nodes.set(id, node);
  }

  const edges = new Map<string, ChainEdge>();
  const join = (fromId: string, toId: string, attribute: string, forces: boolean = false): void => {
    const [from, to] = [nodes.get(fromId)!, nodes.get(toId)!];
    const key = `${from.id}\n${to.id}`;
    if (from.depth < to.depth && (!edges.has(key) || (forces && !edges.get(key)!.forces)))
      edges.set(key, { from: from.id, to: to.id, attribute, forces });
  };
  for (const [{ change, difference, forces }, kept] of leads) {
    for (const [index, name] of kept.entries()) {
      const next = kept[index + 1];
      if (next) join(name, next, "");
      else join(name, idOf(change), String(difference?.path[0] ?? repeatedBy(change)), forces);
    }
  }
  for (const { from, to, attribute } of reach.links) join(idOf(from.change), idOf(to.change), attribute, to.forces);
  return { nodes: [...new Set(nodes.values())].toSorted((a, b) => a.depth - b.depth), edges: [...edges.values()] };
}

function repeatedBy({ action, instance }: ResourceChange): string {
  const key = instance.key ?? instance.module.findLast((step) => step.key !== undefined)?.key;
  return key === undefined || (action !== "create" && action !== "delete")
    ? ""
    : typeof key === "number"
      ? "count"
      : "for_each";
}
