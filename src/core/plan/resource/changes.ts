import type { InstanceKey } from "../address.ts";
import type { Value } from "../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { ResourceChange } from "../plan.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";

/** What a data source gave while planning. */
export interface Reading {
  readonly value: Value;
  /** A made-up result is not saved in the state, where it would pass for a real one. */
  readonly madeUp: boolean;
}

/** What the plan walk has decided so far. */
export class Changes {
  readonly all: ResourceChange[] = [];
  /** By address. */
  readonly readings = new Map<string, Reading>();
  private readonly byNode = new Map<ResourceNode, Map<ModuleInstance | undefined, Map<InstanceKey, ResourceChange>>>();
  /** Where each resource has something to do. A module instance that is going away counts as undefined. */
  private readonly pending = new Map<ResourceNode, Set<ModuleInstance | undefined>>();

  add(change: ResourceChange, node?: ResourceNode, module?: ModuleInstance): void {
    this.all.push(change);
    if (!node) return;
    if (change.action !== "no-op") this.pending.set(node, (this.pending.get(node) ?? new Set()).add(module));
    if (change.deposed) return;
    const modules = this.byNode.get(node) ?? new Map<ModuleInstance | undefined, Map<InstanceKey, ResourceChange>>();
    const byKey = modules.get(module) ?? new Map<InstanceKey, ResourceChange>();
    byKey.set(change.instance.key, change);
    modules.set(module, byKey);
    this.byNode.set(node, modules);
  }

  /** The changes to one resource in one module instance, by key. */
  of(node: ResourceNode, module: ModuleInstance): ReadonlyMap<InstanceKey, ResourceChange> {
    return this.byNode.get(node)?.get(module) ?? new Map();
  }

  /** Whether something in `module` that depends on the resource has to wait. Its own module's other instances do not count. */
  isPending(node: ResourceNode, module: ModuleInstance): boolean {
    const places = this.pending.get(node);
    return places !== undefined && (node.in !== module.node || places.has(module));
  }
}
