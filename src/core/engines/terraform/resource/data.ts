import type { ActionReason } from "../../../plans/index.ts";
import {
  isWhollyKnown,
  nullValue,
  sameValue,
  unknownValue,
  unmarkedDeep,
  withMarks,
  type Value,
} from "../../../values/index.ts";
import { cloudResult } from "../stand-in/cloud-data.ts";
import { accepts, callFor, validates } from "./calls.ts";
import type { Changes, DataResult } from "./changes.ts";
import { configOf, meetsPostconditions } from "./config.ts";
import type { ResourceInstance } from "./instance.ts";
import { marked, priorValue } from "./prior.ts";
import { proposedNew } from "./proposed.ts";
import { restore } from "./restore.ts";
import type { Waits } from "./waits.ts";

/**
 * Reads a data source now, or plans to read it during apply. Undefined after an error. `early` is given where the release
 * reads data sources before it plans, and holds what it could read then.
 */
export function planData(
  resourceInstance: ResourceInstance,
  changes: Changes,
  waits: Waits,
  early?: ReadonlyMap<string, DataResult>,
): Value | undefined {
  const { walk, node, model, evalContext, address, instance } = resourceInstance;
  const { release, priorState } = walk.project;
  const config = configOf(resourceInstance);
  if (!config) return undefined;
  const earlier = early?.get(address)?.value;
  const shownPrior = (action: "read" | "no-op"): Value | undefined => {
    const stored = priorState.at(address);
    if (stored) return priorValue(walk, stored, model);
    return action === "no-op" || priorState.isEmpty ? earlier : undefined;
  };
  const plan = (action: "read" | "no-op", after: Value, reason?: ActionReason): void => {
    const prior = release.does("deferredReadShowsPrior") ? shownPrior(action) : undefined;
    const { source: provider, resource } = node;
    const common = {
      address,
      instance,
      provider,
      schema: model.block,
      config,
      replacePaths: [],
      range: resource.range,
    };
    changes.add(
      { ...common, action, reason, before: prior ?? nullValue(config.type), after },
      node,
      evalContext.module,
    );
  };

  const known = isWhollyKnown(config);
  const waitsFor = waits.pendingFor(evalContext.module, changes);
  const waiting = waitsFor.length > 0 || waits.always;
  if (!known || waiting || (!earlier && release.does("deferredReads") === "anyDependsOn")) {
    evalContext.work.trace?.(
      { kind: "read-deferred", config, waitsFor, dependsOn: waiting ? waits.dependsOn : undefined },
      evalContext.work.site,
    );
    const after = unread(resourceInstance, config);
    plan("read", after, known ? "read_because_dependency_pending" : "read_because_config_unknown");
    return meetsPostconditions(resourceInstance, after) ? after : undefined;
  }

  const dataResult = read(resourceInstance, config);
  if (!dataResult) return undefined;
  const { value } = dataResult;
  changes.dataResults.set(address, dataResult);
  if (node.resource.check) plan("read", value, "read_because_check_nested");
  // 0.13 reads again if the result does not look like its configuration, and lists that as a change.
  if (
    release.does("deferredReads") === "dependsOn" &&
    !(earlier && sameValue(proposedNew(model.block, earlier, config), earlier))
  ) {
    plan(earlier && sameValue(earlier, value) ? "no-op" : "read", value);
  }
  return meetsPostconditions(resourceInstance, value) ? value : undefined;
}

/** An ephemeral resource is opened in every walk, and leaves nothing in the plan or the state. */
export function openEphemeral(resourceInstance: ResourceInstance): Value | undefined {
  const config = configOf(resourceInstance);
  if (!config) return undefined;
  const value = withMarks(
    isWhollyKnown(config) ? cloudResult(resourceInstance, config).value : unread(resourceInstance, config),
    ["ephemeral"],
  );
  return meetsPostconditions(resourceInstance, value) ? value : undefined;
}

function unread({ walk, model, address }: ResourceInstance, config: Value): Value {
  const proposed = proposedNew(model.block, unknownValue(), unmarkedDeep(config));
  return marked(walk, restore(proposed, { address, config, reason: "deferred-read" }), model);
}

/** The provider's own answer if it needs no cloud for it. */
export function read(resourceInstance: ResourceInstance, config: Value): DataResult | undefined {
  const { walk, model, provider, address } = resourceInstance;
  if (!validates(resourceInstance, config)) return undefined;
  const answer = provider.read(callFor(resourceInstance, config));
  if (answer && !accepts(resourceInstance, answer.problems, config)) return undefined;
  const dataResult =
    answer?.state.kind === "object"
      ? { value: restore(answer.state, { address, config }), madeUp: false }
      : cloudResult(resourceInstance, config);
  return {
    ...dataResult,
    instance: resourceInstance.instance,
    provider: resourceInstance.node.source,
    value: marked(walk, dataResult.value, model),
  };
}
