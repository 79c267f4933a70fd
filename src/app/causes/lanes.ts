import type { Chain, ChainEdge, ChainNode } from "../../core/light.ts";

/**
 * One line of a chain's drawing. As in a graph of commits, each node has a lane, down which its edges run until they
 * turn right to the node that they lead to. A node takes one row for each edge into it, and is named on the last.
 */
export interface ChainRow {
  readonly node: ChainNode;
  readonly lane: number;
  /** Absent for a root. */
  readonly edge?: ChainEdge & { readonly lane: number };
  readonly isNamed: boolean;
  /** The lanes whose lines enter the row from above, and those that leave it below. */
  readonly above: readonly number[];
  readonly below: readonly number[];
}

export function rowsOf({ nodes, edges }: Chain): ChainRow[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const undrawn = new Set(edges);
  const lanes = new Map<string, number>();
  const rows: ChainRow[] = [];
  const running = (): number[] => [...new Set([...undrawn].flatMap(({ from }) => lanes.get(from) ?? []))];

  /** Depth first, so that what follows from a node stands right under it. A node waits for all that lead to it. */
  function draw(node: ChainNode): void {
    const incoming = edges.filter(({ to }) => to === node.id);
    if (lanes.has(node.id) || incoming.some(({ from }) => !lanes.has(from))) return;
    let lane = Math.max(-1, ...incoming.map(({ from }) => lanes.get(from)!)) + 1;
    while (running().includes(lane)) lane++;
    for (const edge of incoming.length > 0 ? incoming : [undefined]) {
      const isNamed = edge === incoming.at(-1);
      if (edge) undrawn.delete(edge);
      if (isNamed) lanes.set(node.id, lane);
      rows.push({
        node,
        lane,
        edge: edge && { ...edge, lane: lanes.get(edge.from)! },
        isNamed,
        above: rows.at(-1)?.below ?? [],
        below: isNamed ? running() : [...running(), lane],
      });
    }
    for (const { from, to } of edges) if (from === node.id) draw(byId.get(to)!);
  }

  nodes.forEach(draw);
  return rows;
}
