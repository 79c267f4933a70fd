import type { Range } from "../../../base/index.ts";
import { dependsOnOf, nodesNamedBy, traversalsOf } from "../graph/edges.ts";
import { isResource, upstreamOf, type CallNode, type Node, type ResourceNode } from "../graph/node.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";
import type { Walk } from "../walk/walk.ts";
import type { Changes } from "./changes.ts";

/** The resources whose pending changes put a data source off until apply, even if all its arguments are known. */
export class Waits {
  /** It waits whether or not anything changes. */
  readonly always: boolean;
  /** Its own `depends_on`, or else that of the nearest module around it. */
  readonly dependsOn: Range | undefined;
  private readonly resources: readonly ResourceNode[];

  constructor(walk: Walk, node: ResourceNode) {
    const era = walk.project.release.does("deferredReads");
    const callers: CallNode[] = [];
    for (let caller = node.in.caller; caller; caller = caller.in.caller) callers.push(caller);
    const { dependsOn, lifecycle } = node.resource;
    this.always = era === "anyDependsOn" && dependsOn.length > 0;
    this.dependsOn = [dependsOn, ...callers.map(({ call }) => call.dependsOn)].flat()[0]?.range;

    const named = dependsOnOf(node);
    const inherited = callers.flatMap(dependsOnOf);
    // Only a direct reference counts, which is why going through a local avoids the wait.
    const referred = era === "dependsOn" ? [] : nodesNamedBy(node.in, traversalsOf(node)).filter(isResource);
    const hasConditions = lifecycle.preconditions.length + lifecycle.postconditions.length > 0;
    const indirect = upstreamOf(
      hasConditions ? [node] : [...named.filter((other) => era === "dependsOn" || !isResource(other)), ...inherited],
    );
    walk.work.budget.spend(indirect.size);
    const all = new Set<Node>([...named, ...inherited, ...referred, ...indirect]);
    this.resources = [...all].filter(isResource).filter(({ resource }) => resource.mode === "managed");
  }

  pendingFor(module: ModuleInstance, changes: Changes): string[] {
    return this.resources
      .filter((node) => changes.isPending(node, module))
      .map((node) => (node.in === module.node ? module : node.in).prefix + node.address);
  }
}
