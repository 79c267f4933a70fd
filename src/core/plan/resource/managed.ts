import { error } from "../../base/index.ts";
import type { Value } from "../../values/index.ts";
import type { Action, ActionReason, ResourceChange } from "../plan.ts";
import { holds, POSTCONDITION, PRECONDITION } from "../walk/conditions.ts";
import type { Changes } from "./changes.ts";
import type { Imports } from "./imports.ts";
import { priorValue } from "./prior.ts";
import { absent, propose } from "./propose.ts";
import { evaluateConfig, type Subject } from "./subject.ts";
import { findTrigger } from "./triggers.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { Walk } from "../walk/walk.ts";

/** Plans one instance of a resource, and gives its value after the change. Undefined after an error. */
export function planManaged(subject: Subject, changes: Changes, imports: Imports): Value | undefined {
  const { walk, node, model, frame, instance, address } = subject;
  const { lifecycle, range } = node.resource;
  const stored = walk.project.inventory.at(address);
  const importing = imports.take(address);
  const trigger = findTrigger(subject, changes);
  if (trigger === "failed" || !holds(lifecycle.preconditions, PRECONDITION, frame)) return undefined;
  const config = evaluateConfig(subject);
  const before =
    config &&
    (stored
      ? priorValue(walk, stored, model)
      : importing
        ? imports.objectFor(subject, config, importing)
        : absent(subject));
  // A tainted object is planned as if it were not there, and then has to make way.
  const proposal =
    before && propose(subject, config, stored?.tainted ? absent(subject) : before, trigger !== undefined);
  if (!proposal) return undefined;

  const replaced = proposal.action === "replace" || stored?.tainted;
  const action: Action = !replaced
    ? (proposal.action as Action)
    : node.createBeforeDestroy
      ? "create-then-delete"
      : "delete-then-create";
  const reason: ActionReason = trigger
    ? "replace_by_triggers"
    : stored?.tainted
      ? "replace_because_tainted"
      : "replace_because_cannot_update";
  const change: ResourceChange = {
    address,
    instance,
    provider: node.source,
    schema: model.block,
    action,
    reason: replaced ? reason : undefined,
    before,
    after: proposal.after,
    config,
    replacePaths: proposal.replacePaths,
    triggeredBy: replaced ? trigger : undefined,
    movedFrom: stored?.movedFrom,
    importId: stored ? undefined : importing?.id,
    range,
  };
  changes.add(change, node, frame.module);
  if (replaced && !mayDestroy(walk, node, address)) return undefined;
  return meetsPostconditions(subject, change.after) ? change.after : undefined;
}

export function meetsPostconditions({ node, frame }: Subject, value: Value): boolean {
  const { postconditions } = node.resource.lifecycle;
  return postconditions.length === 0 || holds(postconditions, POSTCONDITION, frame.with({ self: { node, value } }));
}

export function mayDestroy(walk: Walk, { resource }: ResourceNode, address: string): boolean {
  if (!resource.lifecycle.preventDestroy) return true;
  const detail = `This plan would destroy ${address}, which has prevent_destroy set. Undo the change that causes this, or remove the setting.`;
  return walk.report([error("Instance cannot be destroyed", detail, resource.range)]);
}
