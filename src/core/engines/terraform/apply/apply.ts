import type { Work } from "../../../base/index.ts";
import type { Applied, ResourceChange, Tolerated } from "../../../plans/index.ts";
import { stateToJson, type StoredOutput } from "../../../state/index.ts";
import { isWhollyKnown, printJson, type Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { Reading } from "../resource/changes.ts";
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
  changes: readonly ResourceChange[],
  readings: ReadonlyMap<string, Reading>,
  work: Work<PlanEvent>,
): Applied {
  const { state } = project.priorState;
  const walk = new Walk(project, work);
  const workingState = new WorkingState(state);
  const planned = new Map(changes.filter((change) => !isRemoval(change)).map((change) => [change.address, change]));
  for (const change of changes.filter(isRemoval).toReversed()) destroy(walk, change, workingState);

  walkGraph(walk, {
    resource: (node) =>
      visitInstances(walk, node, (resourceInstance) => {
        const change = planned.get(resourceInstance.address);
        if (node.resource.mode === "ephemeral") return openEphemeral(resourceInstance);
        if (node.resource.mode === "data")
          return applyData(resourceInstance, change, readings.get(resourceInstance.address), workingState);
        return change && applyManaged(resourceInstance, change, workingState);
      }),
  });

  const after = { ...state, serial: state.serial + 1, objects: workingState.objects, outputs: outputsAfter(walk) };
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
  earlier: Reading | undefined,
  workingState: WorkingState,
): Value | undefined {
  const config = earlier ? undefined : configOf(resourceInstance);
  const reading =
    earlier ??
    (config &&
      read(
        resourceInstance,
        filledIn(config, { id: resourceInstance.address, name: resourceInstance.node.resource.type }),
      ));
  if (!reading) return undefined;
  if (!reading.madeUp) workingState.save(resourceInstance, reading.value);
  if (change) workingState.done.push({ change, saved: reading.value });
  return meetsPostconditions(resourceInstance, reading.value) ? reading.value : undefined;
}

/** A null output is not saved. One that apply did not reach keeps its earlier value. */
function outputsAfter({ root, project }: Walk): Map<string, StoredOutput> {
  const outputs = new Map<string, StoredOutput>();
  for (const [name, { sensitive }] of root.node.module.outputs) {
    const value = root.outputs.get(name);
    const output = value
      ? { value: isWhollyKnown(value) ? value : filledIn(value, { id: name, name }), sensitive }
      : project.priorState.state.outputs.get(name);
    if (output && output.value.kind !== "null") outputs.set(name, output);
  }
  return outputs;
}
