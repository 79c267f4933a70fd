import { compareText } from "../../../base/index.ts";
import type { OutputChange, ResourceChange } from "../../../plans/index.ts";
import { formatAddress } from "../../../state/index.ts";
import { nullValue, unmarkedDeep, withMarks, type Value } from "../../../values/index.ts";
import { resourceAt } from "../graph/graph.ts";
import { isResource, upstreamOf, type Node } from "../graph/node.ts";
import { mayDestroy } from "../resource/managed.ts";
import { hasProvider, removal } from "../resource/orphans.ts";
import { rebuilt } from "../resource/rebuild.ts";
import type { Walk } from "../walk/walk.ts";
import { withDependants } from "./targeting.ts";

/** What `-destroy` plans: the end of every object in the state, or of the targets and what depends on them. */
export function planDestroy(walk: Walk): ResourceChange[] {
  const { priorState, targeting, graph, models } = walk.project;
  const { objects } = priorState.state;
  return (targeting ? withDependants(objects, targeting.targets) : objects).flatMap((stored) => {
    const { instance, deposed } = stored;
    const node = resourceAt(graph.root, { modules: instance.module, resource: instance });
    if (instance.mode !== "managed" || (!node && !hasProvider(walk, stored))) return [];
    const change = removal(walk, stored, node ? models.of(node) : models.ofStored(stored), "delete", undefined);
    if (change && node && !deposed) mayDestroy(walk, node, change.address);
    return change ? { ...change, movedFrom: undefined, range: node?.resource.range } : [];
  });
}

/** The plan that comes first has already saved the outputs that it could work out, so those are destroyed too. */
export function destroyedOutputs(
  { project: { priorState, targeting }, root }: Walk,
  changes: readonly ResourceChange[],
): OutputChange[] {
  const declared = root.node.module.outputs;
  const saved = new Map(priorState.state.outputs);
  for (const [name, value] of root.outputs)
    saved.set(name, { value: unknownAsNull(unmarkedDeep(value)), sensitive: declared.get(name)!.sensitive });
  const destroyed = new Set(changes.map(({ address }) => address));
  const isDestroyed = ({ in: { prefix }, address }: Node): boolean =>
    (priorState.byResource.get(prefix + address) ?? []).every(
      ({ instance }) => instance.mode !== "managed" || destroyed.has(formatAddress(instance)),
    );
  const goesWithTargets = (name: string): boolean => {
    const output = root.node.outputs.get(name);
    const resources = [...upstreamOf(output ? [output] : [])].filter(isResource);
    return resources.length > 0 && resources.every(isDestroyed);
  };
  return [...saved]
    .filter(([name]) => !targeting || goesWithTargets(name))
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, { value, sensitive }]) => ({
      name,
      action: "delete",
      before: withMarks(value, sensitive ? ["sensitive"] : undefined),
      after: nullValue(),
      range: declared.get(name)?.range,
    }));
}

function unknownAsNull(value: Value): Value {
  return value.kind === "unknown" ? nullValue(value.type) : rebuilt(value, unknownAsNull);
}
