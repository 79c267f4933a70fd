import { startWork } from "../../../base/index.ts";
import type { Plan, RelevantAttribute } from "../../../plans/index.ts";
import {
  compareAddresses,
  decodeObject,
  formatAddress,
  type InstanceAddress,
  type StoredObject,
  type StoredOutput,
} from "../../../state/index.ts";
import { isWhollyKnown, type Value } from "../../../values/index.ts";
import { resourceOf } from "../graph/graph.ts";
import { relevantAttributes } from "../options/relevant-attributes.ts";
import type { DataResult } from "../resource/changes.ts";
import type { Model } from "../resource/model.ts";
import { marked } from "../resource/prior.ts";
import { refreshedOutputs } from "../walk/outputs.ts";
import type { Walk } from "../walk/walk.ts";
import { checksJson } from "./checks.ts";
import { configurationJson, defaultValue, plainJson } from "./configuration.ts";

/** An object as `terraform show -json` lists it in a state. */
export interface ShownObject extends Pick<StoredObject, "instance" | "provider" | "tainted" | "deposed"> {
  readonly value: Value;
  readonly dependencies?: readonly string[];
}

/** What a JSON plan holds besides the changes. It is worked out only when that is printed. */
export interface PlanDetails {
  /** Plain JSON, like `configuration` and `checks`. */
  readonly variables: ReadonlyMap<string, unknown>;
  /** The state once it is refreshed and the data sources are read. */
  readonly priorObjects: readonly ShownObject[];
  readonly priorOutputs: ReadonlyMap<string, StoredOutput>;
  readonly configuration: unknown;
  readonly checks: readonly unknown[];
  readonly relevantAttributes: readonly RelevantAttribute[];
  readonly schemaVersionOf: (instance: InstanceAddress) => number;
}

export function planDetails(walk: Walk, plan: Plan, dataResults: ReadonlyMap<string, DataResult>): PlanDetails {
  const { project, root } = walk;
  const { graph, models, priorState, given, input, targeting } = project;
  const modelOf = (instance: InstanceAddress): Model | undefined => {
    const node = resourceOf(graph.root, instance);
    const stored = priorState.at(formatAddress(instance));
    return node ? models.of(node) : stored && models.ofStored(stored);
  };
  const stored = priorState.state.objects
    .filter(({ instance }) => instance.mode === "managed" || targeting?.plans(instance) === false)
    .map((object): ShownObject => {
      const model = modelOf(object.instance) ?? models.ofStored(object);
      return {
        ...object,
        value: marked(walk, decodeObject(object, model.block, formatAddress(object.instance)), model),
      };
    });
  const imported = plan.resources.flatMap((change) =>
    change.importId === undefined ? [] : { ...change, value: change.before },
  );
  // A made-up result would pass for a real one if this plan were read as a state.
  const read = [...dataResults.values()].filter(({ madeUp }) => !madeUp);
  const variables = [...root.node.module.variables.values()].flatMap((variable) => {
    const { name, ephemeral } = variable;
    const value = given.get(name)?.value ?? defaultValue(variable, input) ?? root.values.get(`var.${name}`);
    return value && !ephemeral && isWhollyKnown(value) ? [[name, { value: plainJson(value) }] as const] : [];
  });
  return {
    variables: new Map(variables),
    priorObjects: [...stored, ...imported, ...read].sort((a, b) => compareAddresses(a.instance, b.instance)),
    priorOutputs: refreshedOutputs(walk),
    configuration: configurationJson(project),
    checks: checksJson(walk),
    relevantAttributes: plan.relevantAttributes ?? relevantAttributes(walk, plan, startWork()),
    schemaVersionOf: (instance) => modelOf(instance)?.version ?? 0,
  };
}
