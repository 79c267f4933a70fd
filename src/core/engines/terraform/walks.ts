import { isFailure, type Diagnostic, type Work } from "../../base/index.ts";
import type { PlanEvent } from "./events.ts";
import type { ResourceNode } from "./graph/node.ts";
import { checkMoves } from "./moves/check-moves.ts";
import { planDestroy } from "./options/destroy.ts";
import { checkTriggers, expandActions, withActions } from "./resource/actions.ts";
import { Changes } from "./resource/changes.ts";
import { openEphemeral, planData } from "./resource/data.ts";
import { checkDestroyOrder } from "./resource/destroy-order.ts";
import { readEarly } from "./resource/early-reads.ts";
import { Imports } from "./resource/imports.ts";
import { visitInstances } from "./resource/instance.ts";
import { checkReplaceKeys, planManaged } from "./resource/managed.ts";
import { planSurplus, planUndeclared } from "./resource/orphans.ts";
import { checkRemoved } from "./resource/removed.ts";
import { checkSelfReferences, checkType, validateResource } from "./resource/validate.ts";
import { Waits } from "./resource/waits.ts";
import { deprecatedReads } from "./walk/deprecations.ts";
import type { Project } from "./walk/project.ts";
import { walkGraph } from "./walk/visit.ts";
import { Walk } from "./walk/walk.ts";

/** What `terraform validate` does, and `terraform plan` does first. */
export function validateWalk(project: Project, work: Work<PlanEvent>): Diagnostic[] {
  const walk = new Walk(project, { ...work, site: { ...work.site, phase: "validate" } });
  const imports = new Imports(walk);
  walkGraph(walk, { resource: (node) => validateResource(walk, node), import: (node) => imports.read(node) });
  // Terraform finds no references in a resource of a type that does not exist, so it reports that even if what the
  // resource reads has failed.
  for (const node of walk.unfinished) if (node.kind === "resource") checkType(walk, node);
  if (walk.unfinished.size === 0) imports.checkDeclared();
  checkTriggers(walk);
  expandActions(walk);
  return [...walk.diagnostics, ...deprecatedReads(project)];
}

/** Decides the changes, and leaves the planned values in the walk. */
export function planWalk(walk: Walk, changes: Changes): Diagnostic[] {
  if (!checkRemoved(walk)) return walk.diagnostics;
  const imports = new Imports(walk);
  const early = readEarly(walk.project, walk.work);

  function planResource(node: ResourceNode): void {
    if (!checkSelfReferences(walk, node)) return;
    if (node.resource.mode === "ephemeral") return visitInstances(walk, node, openEphemeral);
    if (node.resource.mode === "data") {
      const waits = new Waits(walk, node);
      return visitInstances(walk, node, (resourceInstance) => planData(resourceInstance, changes, waits, early));
    }
    visitInstances(walk, node, (resourceInstance) => planManaged(resourceInstance, changes, imports));
    planSurplus(walk, node, changes);
    checkReplaceKeys(walk, node);
  }

  walkGraph(walk, { resource: planResource, import: (node) => imports.read(node) });
  planUndeclared(walk, changes);
  imports.checkAllTaken();
  const actions = expandActions(walk);
  if (actions.size > 0)
    changes.all.forEach((change, index) => (changes.all[index] = withActions(walk, change, actions)));
  if (walk.unfinished.size === 0) checkDestroyOrder(walk, changes.all);
  const inMoves = checkMoves(walk);
  if (inMoves.length === 0) return walk.diagnostics;
  // After a bad move the other results would mislead, so Terraform reports only that.
  changes.all.length = 0;
  return inMoves;
}

/** `-destroy` first plans as usual, for the errors and the values, and then keeps nothing of that plan. */
export function destroyWalk(walk: Walk, changes: Changes): Diagnostic[] {
  const problems = walk.project.priorState.isEmpty ? [] : planWalk(walk, new Changes());
  if (problems.some(isFailure)) return problems;
  const destroying = new Walk(walk.project, walk.work);
  for (const change of planDestroy(destroying)) changes.add(change);
  return destroying.diagnostics;
}
