import type { Work } from "../../base/index.ts";
import { isWhollyKnown, printJson, type Value } from "../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { Applied, ResourceChange, Tolerated } from "../plan.ts";
import type { Reading } from "../resource/changes.ts";
import { configOf, meetsPostconditions } from "../resource/config.ts";
import { openEphemeral, read } from "../resource/data.ts";
import { visitInstances, type Subject } from "../resource/subject.ts";
import { filledIn } from "../stand-in/fill.ts";
import type { StoredOutput } from "../state/state.ts";
import { stateToJson } from "../state/write.ts";
import type { Project } from "../walk/project.ts";
import { walkGraph } from "../walk/visit.ts";
import { Walk } from "../walk/walk.ts";
import { applyManaged, destroy } from "./carry-out.ts";
import { Ledger } from "./ledger.ts";

/** Walks the graph again, now with real values in place of the unknowns, and carries out a plan's changes. */
export function applyChanges(
  project: Project,
  changes: readonly ResourceChange[],
  readings: ReadonlyMap<string, Reading>,
  work: Work<PlanEvent>,
): Applied {
  const { state } = project.inventory;
  const walk = new Walk(project, work);
  const ledger = new Ledger(state);
  const planned = new Map(changes.filter((change) => !isRemoval(change)).map((change) => [change.address, change]));
  for (const change of changes.filter(isRemoval).toReversed()) destroy(walk, change, ledger);

  walkGraph(walk, {
    resource: (node) =>
      visitInstances(walk, node, (subject) => {
        const change = planned.get(subject.address);
        if (node.resource.mode === "ephemeral") return openEphemeral(subject);
        if (node.resource.mode === "data") return applyData(subject, change, readings.get(subject.address), ledger);
        return change && applyManaged(subject, change, ledger);
      }),
  });

  const after = { ...state, serial: state.serial + 1, objects: ledger.objects, outputs: outputsAfter(walk) };
  const stateJson = stateToJson(after, project.release);
  return {
    get state(): string {
      return `${printJson(stateJson, 2)}\n`;
    },
    stateJson,
    changes: ledger.done,
    get tolerated(): readonly Tolerated[] {
      return ledger.tolerated();
    },
    toleratedResults: ledger.tolerated("result"),
    diagnostics: walk.diagnostics,
  };
}

function isRemoval({ action }: ResourceChange): boolean {
  return action === "delete" || action === "forget";
}

function applyData(
  subject: Subject,
  change: ResourceChange | undefined,
  earlier: Reading | undefined,
  ledger: Ledger,
): Value | undefined {
  const config = earlier ? undefined : configOf(subject);
  const reading =
    earlier ?? (config && read(subject, filledIn(config, { id: subject.address, name: subject.node.resource.type })));
  if (!reading) return undefined;
  if (!reading.madeUp) ledger.save(subject, reading.value);
  if (change) ledger.done.push({ change, saved: reading.value });
  return meetsPostconditions(subject, reading.value) ? reading.value : undefined;
}

/** A null output is not saved. One that apply did not reach keeps its earlier value. */
function outputsAfter({ root, project }: Walk): Map<string, StoredOutput> {
  const outputs = new Map<string, StoredOutput>();
  for (const [name, { sensitive }] of root.node.module.outputs) {
    const value = root.outputs.get(name);
    const output = value
      ? { value: isWhollyKnown(value) ? value : filledIn(value, { id: name, name }), sensitive }
      : project.inventory.state.outputs.get(name);
    if (output && output.value.kind !== "null") outputs.set(name, output);
  }
  return outputs;
}
