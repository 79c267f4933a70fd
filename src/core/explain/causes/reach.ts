import type { ResourceChange } from "../../plans/index.ts";
import type { Link, Node } from "./node.ts";

/** All that follows from the loose ends of one cause. */
export interface Reach {
  /** The nearest first, each with the link by which it was first reached from another change. */
  readonly changes: ReadonlyMap<ResourceChange, Link | undefined>;
  readonly nodes: ReadonlySet<Node>;
  /** Every link that was followed from one change to another. */
  readonly links: readonly Link[];
}

/** With more, thousands of edits that all feed one long chain would each list the whole of it. */
const MOST_CAUSES_OF_A_CHANGE = 8;

/** `visits` counts the causes that have reached each node so far. */
export function reachOf(ends: readonly Node[], visits: Map<Node, number>): Reach {
  const queue = new Set(ends);
  const changes = new Map<ResourceChange, Link | undefined>(ends.map(({ change }) => [change, undefined]));
  const links: Link[] = [];
  for (const node of queue) {
    const count = visits.get(node) ?? 0;
    visits.set(node, count + 1);
    for (const link of count < MOST_CAUSES_OF_A_CHANGE ? node.to : []) {
      queue.add(link.to);
      if (link.to.change === node.change) continue;
      links.push(link);
      if (!changes.has(link.to.change)) changes.set(link.to.change, link);
    }
  }
  return { changes, nodes: queue, links };
}

/** The links that lead from a loose end to this change, in that order. */
export function linksTo({ changes }: Reach, change: ResourceChange): Link[] {
  const links: Link[] = [];
  for (let link = changes.get(change); link; link = changes.get(link.from.change)) links.push(link);
  return links.reverse();
}
