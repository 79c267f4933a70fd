import type { ResourceChange } from "../../../plans/index.ts";
import type { InstanceAddress, InstanceKey } from "../../../state/index.ts";
import type { Value } from "../../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";

/** What a data source gave while planning. */
export interface DataResult {
  readonly instance: InstanceAddress;
  readonly provider: string;
  readonly value: Value;
  /** A made-up result is not saved in the state, where it would pass for a real one. */
  readonly madeUp: boolean;
}

/** A module instance that is going away counts as undefined. */
type ByModule = Map<ModuleInstance | undefined, Map<InstanceKey, ResourceChange>>;

interface Added {
  readonly change: ResourceChange;
  readonly node: ResourceNode;
  readonly module: ModuleInstance | undefined;
}

/** What the plan walk has decided so far. */
export class Changes {
  readonly all: ResourceChange[] = [];
  /** By address. */
  readonly dataResults = new Map<string, DataResult>();
  /** Most plans never ask about a change, so they are sorted into the two maps only then. */
  private readonly unsorted: Added[] = [];
  private readonly byNode = new Map<ResourceNode, ByModule>();
  /** Where each resource has something to do. */
  private readonly pending = new Map<ResourceNode, Set<ModuleInstance | undefined>>();

  add(change: ResourceChange, node?: ResourceNode, module?: ModuleInstance): void {
    this.all.push(change);
    if (node) this.unsorted.push({ change, node, module });
  }

  /** The changes to one resource in one module instance, by key. */
  of(node: ResourceNode, module: ModuleInstance): ReadonlyMap<InstanceKey, ResourceChange> {
    this.sort();
    return this.byNode.get(node)?.get(module) ?? new Map();
  }

  /** Whether something in `module` that depends on the resource has to wait. Its own module's other instances do not count. */
  isPending(node: ResourceNode, module: ModuleInstance): boolean {
    this.sort();
    const places = this.pending.get(node);
    return places !== undefined && (node.in !== module.node || places.has(module));
  }

  private sort(): void {
    for (const { change, node, module } of this.unsorted.splice(0)) {
      if (change.action !== "no-op") this.pending.set(node, (this.pending.get(node) ?? new Set()).add(module));
      if (change.deposed) continue;
      const modules: ByModule = this.byNode.get(node) ?? new Map();
      const byKey = modules.get(module) ?? new Map<InstanceKey, ResourceChange>();
      this.byNode.set(node, modules.set(module, byKey.set(change.instance.key, change)));
    }
  }
}
