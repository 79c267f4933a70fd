import { groupBy } from "../../../base/index.ts";
import { parseReference, type Target } from "../../../config/index.ts";
import type { StoredObject } from "../../../state/index.ts";
import { keyOf } from "../../../syntax/index.ts";
import { readsOf, writtenDependsOn } from "../graph/edges.ts";
import { resourceOf, type Graph } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import { contains } from "./addresses.ts";

/**
 * What a targeted destroy takes in 0.12: the targets, and whatever the configuration says reads them. A reference with
 * a literal key, such as `a[1].id`, reads that instance alone.
 */
export function withReaders(
  objects: readonly StoredObject[],
  targets: readonly Target[],
  graph: Graph,
): StoredObject[] {
  const nodeOf = ({ instance }: StoredObject): Node | undefined => resourceOf(graph.root, instance);
  const isTarget = ({ instance }: StoredObject): boolean => targets.some((target) => contains(target, instance));
  const targeted = groupBy(objects.filter(isTarget), nodeOf);
  const readers = new Set<Node | undefined>();
  for (const node of graph.order) {
    const readsTarget = (needed: Node): boolean =>
      targeted.get(needed)?.some((object) => readsInstance(node, needed, object)) ?? false;
    if (node.needs.some((needed) => readers.has(needed) || readsTarget(needed))) readers.add(node);
  }
  return objects.filter((object) => isTarget(object) || readers.has(nodeOf(object)));
}

function readsInstance(reader: Node, resource: Node, { instance }: StoredObject): boolean {
  const read = readsOf(reader).flatMap(({ traversals }) => traversals);
  return [...read, ...writtenDependsOn(reader)].map(parseReference).some((reference) => {
    if (reference.kind !== "resource" || reference.address !== resource.address) return false;
    const [step] = reference.rest;
    return step?.kind !== "index" || keyOf(step) === instance.key;
  });
}
