import { warning } from "../../../base/index.ts";
import type { ActionReason, ResourceChange } from "../../../plans/index.ts";
import {
  declaredAddress,
  formatAddress,
  formatKey,
  providerAddress,
  type InstanceKey,
  type StoredObject,
} from "../../../state/index.ts";
import { nullValue } from "../../../values/index.ts";
import { leadsOutOfSight, resourceOf } from "../graph/graph.ts";
import type { ProviderNode, ResourceNode } from "../graph/node.ts";
import { formatTarget } from "../moves/moves.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";
import type { Walk } from "../walk/walk.ts";
import type { Changes } from "./changes.ts";
import { mayDestroy } from "./managed.ts";
import type { Model } from "./model.ts";
import { priorValue } from "./prior.ts";

/** Plans to destroy the stored objects of a declared resource that are deposed, or whose instance is gone. */
export function planSurplus(walk: Walk, node: ResourceNode, changes: Changes): void {
  const objects = walk.project.priorState.byResource.get(node.in.prefix + node.address);
  if (!objects) return;
  const declared = new Map<ModuleInstance, Set<InstanceKey>>();
  for (const stored of objects) {
    const module = walk.root.descendant(stored.instance.module);
    const repetitions = module?.expansions?.get(node.address);
    if ((module && !repetitions) || walk.project.targeting?.plans(stored.instance, node) === false) continue;
    if (module && !declared.has(module)) declared.set(module, new Set(repetitions!.map(({ key }) => key)));
    if (!stored.deposed && module && declared.get(module)!.has(stored.instance.key)) continue;
    const reason = stored.deposed
      ? undefined
      : module
        ? whyGone(stored.instance.key, node)
        : "delete_because_no_module";
    const change =
      hasProviderInstance(walk, stored) && removal(walk, stored, walk.project.models.of(node), "delete", reason);
    if (!change) continue;
    changes.add({ ...change, range: node.resource.range }, node, module);
    if (!stored.deposed && !walk.project.input.options.destroy) mayDestroy(walk, node, change.address);
  }
}

function whyGone(key: InstanceKey, { resource: { count, forEach, enabled } }: ResourceNode): ActionReason {
  if (key === undefined && enabled) return "delete_because_enabled_false";
  if (typeof key === "number" && count) return "delete_because_count_index";
  return typeof key === "string" && forEach ? "delete_because_each_key" : "delete_because_wrong_repetition";
}

/** Plans to destroy or forget the stored objects whose resource is no longer declared. */
export function planUndeclared(walk: Walk, changes: Changes): void {
  const { graph, priorState, models, targeting } = walk.project;
  const forgetting = graph.modules.flatMap(({ module, prefix }) =>
    module.removed.filter(({ destroy }) => !destroy).map(({ from }) => prefix + formatTarget(from)),
  );
  const forgotten: string[] = [];
  for (const all of priorState.byResource.values()) {
    const objects = targeting ? all.filter(({ instance }) => targeting.plans(instance)) : all;
    if (objects.length === 0) continue;
    const { instance } = objects[0]!;
    if (instance.mode !== "managed" || resourceOf(graph.root, instance)) continue;
    if (leadsOutOfSight(graph.root, instance.module)) continue;
    if (!hasProvider(walk, objects[0]!)) continue;
    const declared = declaredAddress(instance);
    const forget = forgetting.some((address) => declared === address || declared.startsWith(`${address}.`));
    for (const stored of objects) {
      const model = models.ofStored(stored);
      if (model.inferred) for (const assumption of model.assumptions) walk.work.assume(assumption);
      const reason = stored.deposed
        ? undefined
        : stored.movedFrom
          ? "delete_because_no_move_target"
          : "delete_because_no_resource_config";
      const change = removal(walk, stored, model, forget ? "forget" : "delete", reason);
      if (change) changes.add(change);
      if (change && forget) forgotten.push(change.address);
    }
  }
  if (forgotten.length === 0) return;
  walk.report([
    warning(
      walk.project.release.does("forgetLayout") === "kept"
        ? "Some objects will no longer be managed by Terraform"
        : "Resource going to be removed from the state",
      `Applying this plan takes these out of the state without destroying them: ${forgotten.join(", ")}.`,
    ),
  ]);
}

/** Destroying an object takes the provider configuration that made it. Only the root's default one goes without saying. */
export function hasProvider(walk: Walk, stored: StoredObject): boolean {
  const { instance, provider, alias, configuredIn = "" } = stored;
  if ((!alias && !configuredIn) || providerNodeOf(walk, stored)) return hasProviderInstance(walk, stored);
  const detail = `${formatAddress(instance)} was made with ${configuredIn}${providerAddress(provider, alias, walk.project.release)}, which is gone. Put that provider block back until the object is destroyed.`;
  return walk.refuse("Provider configuration not present", detail);
}

function providerNodeOf(walk: Walk, { provider, alias, configuredIn = "" }: StoredObject): ProviderNode | undefined {
  const blocks = walk.project.graph.modules.find(({ prefix }) => prefix === configuredIn)?.providers.values() ?? [];
  return [...blocks].find(({ source, block }) => source === provider && block?.alias === alias);
}

function hasProviderInstance(walk: Walk, stored: StoredObject): boolean {
  const { instance, providerKey } = stored;
  const node = providerKey === undefined ? undefined : providerNodeOf(walk, stored);
  if (!node || walk.providers.get(node)?.has(providerKey) !== false) return true;
  const detail = `${formatAddress(instance)} was made with ${node.address}${formatKey(providerKey)}. Keep that key in the provider's for_each until the object is destroyed.`;
  return walk.refuse("Provider instance not present", detail);
}

export function removal(
  walk: Walk,
  stored: StoredObject,
  model: Model,
  action: "delete" | "forget",
  reason: ActionReason | undefined,
): ResourceChange | undefined {
  const { instance, provider, deposed, movedFrom } = stored;
  const before = priorValue(walk, stored, model);
  walk.countInstances(1);
  const address = formatAddress(instance);
  return (
    before && {
      address,
      instance,
      provider,
      schema: model.block,
      action,
      reason,
      before,
      after: nullValue(before.type),
      replacePaths: [],
      deposed,
      movedFrom,
    }
  );
}
