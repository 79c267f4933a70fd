import { warning } from "../../../base/index.ts";
import type { ResourceChange } from "../../../plans/index.ts";
import type { Value } from "../../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import { withoutAccidents } from "../stand-in/accidents.ts";
import { importedObject } from "../stand-in/imported.ts";
import type { Walk } from "../walk/walk.ts";
import type { Changes } from "./changes.ts";
import { configOf, meetsPostconditions } from "./config.ts";
import type { Imports } from "./imports.ts";
import type { ResourceInstance } from "./instance.ts";
import { priorValue } from "./prior.ts";
import { absent, planResourceChange, type Proposal } from "./propose.ts";
import { findTrigger } from "./triggers.ts";
import { withConfiguredTypes } from "./untyped.ts";

type Decision = Pick<ResourceChange, "action" | "reason" | "triggeredBy">;

/** Plans one instance of a resource, and gives its value after the change. Undefined after an error. */
export function planManaged(resourceInstance: ResourceInstance, changes: Changes, imports: Imports): Value | undefined {
  const { walk, node, model, evalContext, instance, address } = resourceInstance;
  const { range } = node.resource;
  const stored = walk.project.priorState.at(address);
  const named = imports.take(address);
  const importing = stored ? undefined : named;
  const trigger = findTrigger(resourceInstance, changes);
  if (trigger === "failed") return undefined;
  const written = configOf(resourceInstance);
  const read = written && stored && priorValue(walk, stored, model);
  if (!written || (stored && !read)) return undefined;
  const saved = stored?.untyped && !model.inferred ? withConfiguredTypes(read!, written, model.block, walk.work) : read;
  const config = withoutAccidents(written, saved, { id: address, name: instance.type });
  const before = saved ?? (importing ? importedObject(resourceInstance, config, importing) : absent(resourceInstance));
  const requested = walk.project.replace.has(address);
  // A tainted object is planned as a create, which `decide` then turns into a replacement.
  const proposal = planResourceChange(
    resourceInstance,
    config,
    stored?.tainted ? absent(resourceInstance) : before,
    trigger !== undefined || requested,
  );
  if (!proposal) return undefined;

  const { after, replacePaths } = proposal;
  const { action, reason, triggeredBy } = decide(proposal, node, Boolean(stored?.tainted), requested, trigger);
  const change: ResourceChange = {
    address,
    instance,
    provider: node.source,
    schema: model.block,
    action,
    reason,
    before,
    after,
    config,
    replacePaths,
    ...(action === "update" && !model.knowsReplacements && { mayReplace: true }),
    triggeredBy,
    movedFrom: stored?.movedFrom,
    // An import by identity has no id to print.
    importId: importing?.block.identity ? "" : importing?.id,
    range,
  };
  changes.add(change, node, evalContext.module);
  if (action.includes("delete") && !walk.project.input.options.destroy && !mayDestroy(walk, node, address))
    return undefined;
  return meetsPostconditions(resourceInstance, after) ? after : undefined;
}

function decide(
  { action }: Proposal,
  node: ResourceNode,
  tainted: boolean,
  requested: boolean,
  triggeredBy: Decision["triggeredBy"],
): Decision {
  if (action !== "replace" && !tainted) return { action };
  const order = node.createBeforeDestroy ? "create-then-delete" : "delete-then-create";
  if (triggeredBy) return { action: order, reason: "replace_by_triggers", triggeredBy };
  if (tainted) return { action: order, reason: "replace_because_tainted" };
  return { action: order, reason: requested ? "replace_by_request" : "replace_because_cannot_update" };
}

export function mayDestroy(walk: Walk, { resource }: ResourceNode, address: string): boolean {
  if (!resource.lifecycle.preventDestroy) return true;
  const detail = `This plan would destroy ${address}, which has prevent_destroy set. Undo the change that causes this, or remove the setting.`;
  return walk.refuse("Instance cannot be destroyed", detail, resource.range, undefined, {
    code: "prevent-destroy",
    name: address,
  });
}

/** `-replace` takes one instance. The name of a resource with `count` or `for_each` replaces none of them. */
export function checkReplaceKeys(walk: Walk, node: ResourceNode): void {
  const { type, name, count, forEach } = node.resource;
  for (const [address, instance] of (count ?? forEach) ? walk.project.replace : []) {
    if (instance.key !== undefined || instance.type !== type || instance.name !== name) continue;
    const detail = `${address} has ${count ? "count" : "for_each"}, so nothing is replaced. Give -replace the key of each instance, as in ${address}[${count ? 0 : '"key"'}].`;
    walk.report([warning("Incompletely-matched force-replace resource instance", detail)]);
  }
}
