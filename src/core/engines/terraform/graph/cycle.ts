import type { Edge, Problem, Range } from "../../../base/index.ts";
import { nodesNamedBy, readsOf, writtenDependsOn } from "./edges.ts";
import type { Node } from "./node.ts";

/** The members of a cycle, and the shortest way round it from the first of them, with the reference for each edge. */
export function cycleProblem(members: readonly Node[]): Problem {
  const loop = shortestLoop(members);
  const edges = loop.map((from, index): Edge => {
    const to = loop[(index + 1) % loop.length]!;
    return { from: addressOf(from), to: addressOf(to), range: referenceTo(to, from) };
  });
  return { code: "cycle", addresses: [...new Set(members.map(addressOf))].sort(), edges };
}

function addressOf(node: Node): string {
  return node.in.prefix + node.address;
}

function shortestLoop(members: readonly Node[]): Node[] {
  const start = members.find(({ kind }) => kind === "resource") ?? members[0]!;
  const inside = new Set(members);
  const reachedFrom = new Map<Node, Node | undefined>([[start, undefined]]);
  for (const node of reachedFrom.keys()) {
    if (node.needs.includes(start)) {
      const loop: Node[] = [];
      for (let at: Node | undefined = node; at; at = reachedFrom.get(at)) loop.push(at);
      return loop.reverse();
    }
    for (const next of node.needs) if (inside.has(next) && !reachedFrom.has(next)) reachedFrom.set(next, node);
  }
  return [start];
}

function referenceTo(needed: Node, node: Node): Range | undefined {
  const isNeeded = (named: Node): boolean => named === needed || (named.kind === "call" && named.close === needed);
  return [...readsOf(node), { module: node.in, traversals: writtenDependsOn(node) }].flatMap(({ module, traversals }) =>
    traversals.filter((traversal) => nodesNamedBy(module, [traversal]).some(isNeeded)),
  )[0]?.range;
}
