import type { Work } from "../../../base/index.ts";
import type { Applied, Plan, ResourceChange, Tolerated } from "../../../plans/index.ts";
import { stateToJson, type StoredOutput } from "../../../state/index.ts";
import { isWhollyKnown, printJson, type Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { DataResult } from "../resource/changes.ts";
import { configOf, meetsPostconditions } from "../resource/config.ts";
import { openEphemeral, read } from "../resource/data.ts";
import { visitInstances, type ResourceInstance } from "../resource/instance.ts";
import { filledIn } from "../stand-in/fill.ts";
import type { Project } from "../walk/project.ts";
import { walkGraph } from "../walk/visit.ts";
import { Walk } from "../walk/walk.ts";
import { applyManaged, destroy } from "./carry-out.ts";
import { WorkingState } from "./working-state.ts";

/** Walks the graph again, now with real values in place of the unknowns, and carries out a plan's changes. */
export function applyChanges(
  project: Project,
  { resources: changes, outputs, destroy: destroysAll }: Plan,
  dataResults: ReadonlyMap<string, DataResult>,
  work: Work<PlanEvent>,
): Applied {
  const {
    priorState: { state },
    targeting,
  } = project;
  const walk = new Walk(project, work);
  const workingState = new WorkingState(
    // Data sources are read anew, so only those that are saved again remain, unless no target needs them.
    state.objects.filter(({ instance }) => instance.mode === "managed" || (targeting && !targeting.plans(instance))),
  );
  const planned = new Map(changes.filter((change) => !isRemoval(change)).map((change) => [change.address, change]));
  for (const change of changes.filter(isRemoval).toReversed())
    if (targeting?.applies(change.instance) ?? true) destroy(walk, change, workingState);

  if (!destroysAll)
    walkGraph(walk, {
      resource: (node) =>
        visitInstances(walk, node, (resourceInstance) => {
          const change = planned.get(resourceInstance.address);
          if (node.resource.mode === "ephemeral") return openEphemeral(resourceInstance);
          if (node.resource.mode === "data")
            return applyData(resourceInstance, change, dataResults.get(resourceInstance.address), workingState);
          return change && applyManaged(resourceInstance, change, workingState);
        }),
    });

  const after = {
    ...state,
    serial: state.serial + 1,
    objects: workingState.objects,
    outputs: outputsAfter(walk, outputs),
  };
  const stateJson = stateToJson(after, project.release);
  return {
    get state(): string {
      return `${printJson(stateJson, 2)}\n`;
    },
    stateJson,
    changes: workingState.done,
    get tolerated(): readonly Tolerated[] {
      return workingState.tolerated();
    },
    toleratedResults: workingState.tolerated("result"),
    diagnostics: walk.diagnostics,
  };
}

function isRemoval({ action }: ResourceChange): boolean {
  return action === "delete" || action === "forget";
}

function applyData(
  resourceInstance: ResourceInstance,
  change: ResourceChange | undefined,
  earlier: DataResult | undefined,
  workingState: WorkingState,
): Value | undefined {
  const config = earlier ? undefined : configOf(resourceInstance);
  const dataResult =
    earlier ??
    (config &&
      read(
        resourceInstance,
        filledIn(config, { id: resourceInstance.address, name: resourceInstance.node.resource.type }),
      ));
  if (!dataResult) return undefined;
  if (!dataResult.madeUp) workingState.save(resourceInstance, dataResult.value);
  if (change) workingState.done.push({ change, saved: dataResult.value });
  return meetsPostconditions(resourceInstance, dataResult.value) ? dataResult.value : undefined;
}

/** A null output is not saved. One that apply did not reach keeps its earlier value. */
function outputsAfter({ root, project }: Walk, changes: Plan["outputs"]): Map<string, StoredOutput> {
  const outputs = new Map(project.priorState.state.outputs);
  for (const { name, action } of changes) if (action === "delete") outputs.delete(name);
  for (const [name, value] of root.outputs) {
    const { sensitive } = root.node.module.outputs.get(name)!;
    if (value.kind === "null") outputs.delete(name);
    else outputs.set(name, { value: isWhollyKnown(value) ? value : filledIn(value, { id: name, name }), sensitive });
  }
  return outputs;
}
