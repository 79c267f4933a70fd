import { compareText } from "../../../base/index.ts";
import type { OutputChange, ResourceChange } from "../../../plans/index.ts";
import type { StoredObject } from "../../../state/index.ts";
import { nullValue, withMarks } from "../../../values/index.ts";
import { resourceOf } from "../graph/graph.ts";
import { mayDestroy } from "../resource/managed.ts";
import { hasProvider, removal } from "../resource/orphans.ts";
import { dropsUntargeted, refreshedOutputs } from "../walk/outputs.ts";
import type { Project } from "../walk/project.ts";
import type { Walk } from "../walk/walk.ts";
import { withReaders } from "./readers.ts";
import { withDependants } from "./targeting.ts";

/** What `-destroy` plans: the end of every object in the state, or of the targets and what depends on them. */
export function planDestroy(walk: Walk): ResourceChange[] {
  const { graph, models } = walk.project;
  return objectsToDestroy(walk.project).flatMap((stored) => {
    const { instance, deposed } = stored;
    const node = resourceOf(graph.root, instance);
    if (instance.mode !== "managed" || (!node && !hasProvider(walk, stored))) return [];
    const change = removal(walk, stored, node ? models.of(node) : models.ofStored(stored), "delete", undefined);
    if (change && node && !deposed) mayDestroy(walk, node, change.address);
    return change ? { ...change, movedFrom: undefined, range: node?.resource.range } : [];
  });
}

function objectsToDestroy({ priorState, targeting, graph, release }: Project): readonly StoredObject[] {
  const { objects } = priorState.state;
  if (!targeting) return objects;
  return release.does("destroysDependantsInState")
    ? withDependants(objects, targeting.targets)
    : withReaders(objects, targeting.targets, graph);
}

/** The plan that comes first has already saved the outputs that it could work out, so those are destroyed too. */
export function destroyedOutputs(walk: Walk): OutputChange[] {
  const declared = walk.root.node.module.outputs;
  const { project } = walk;
  const saved = dropsUntargeted(project)
    ? project.priorState.state.outputs
    : project.targeting
      ? []
      : refreshedOutputs(walk);
  return [...saved]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, { value, sensitive }]) => ({
      name,
      action: "delete",
      before: withMarks(value, sensitive ? ["sensitive"] : undefined),
      after: nullValue(),
      range: declared.get(name)?.range,
    }));
}
