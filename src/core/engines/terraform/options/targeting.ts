import { append, error, warning, type Diagnostic } from "../../../base/index.ts";
import type { Target } from "../../../config/index.ts";
import type { Release } from "../../../releases/index.ts";
import { declaredAddress, formatAddress, type InstanceAddress, type StoredObject } from "../../../state/index.ts";
import { resourceOf, type Graph } from "../graph/graph.ts";
import { isResource, upstreamOf, type Node, type ResourceNode } from "../graph/node.ts";
import { addressFrom, contains, containsBlock } from "./addresses.ts";

/** What `-target` leaves of the graph. Upstream it is the TargetsTransformer, in transform_targets.go. */
export class Targeting {
  readonly targets: readonly Target[];
  private readonly graph: Graph;
  /** The resources that a target names. Of these only the named instances are planned; of what they need, all are. */
  private readonly named: ReadonlySet<Node>;
  private readonly kept: Set<Node>;
  private readonly release: Release;

  constructor(graph: Graph, targets: readonly Target[], release: Release) {
    this.release = release;
    this.targets = targets;
    this.graph = graph;
    const named = graph.order.filter(
      (node) => isResource(node) && targets.some((target) => containsBlock(target, node.in.prefix + node.address)),
    );
    this.named = new Set(named);
    const roots = [...named, ...graph.order.filter((node) => targets.some((target) => overlapsStandIn(target, node)))];
    const kept = new Set([...roots, ...upstreamOf(roots)]);
    // An output is updated if it rests on resources, and all of them are planned.
    const outputs = [...graph.root.outputs.values()].filter((output) => {
      const resources = [...upstreamOf([output])].filter(isResource);
      return resources.length > 0 && resources.every((node) => kept.has(node));
    });
    this.kept = new Set([...kept, ...outputs, ...upstreamOf(outputs)]);
  }

  keeps(node: Node): boolean {
    return this.kept.has(node);
  }

  /** `node` is the instance's resource, if that is still declared. */
  plans(instance: InstanceAddress, node: ResourceNode | undefined = this.nodeOf(instance)): boolean {
    if (!node && !this.release.does("targetsOrphansByKey"))
      return this.targets.some((target) => containsBlock(target, declaredAddress(instance)));
    return node && !this.named.has(node) ? this.kept.has(node) : this.names(instance);
  }

  /** 0.12 plans to destroy every instance of a resource that is gone, but its apply goes by the keys. */
  applies(instance: InstanceAddress): boolean {
    return this.nodeOf(instance) !== undefined || this.release.does("targetsOrphansByKey") || this.names(instance);
  }

  /** A plan must take in both ends of every move. */
  checkMoves(objects: readonly StoredObject[]): Diagnostic[] {
    const ends = objects.flatMap(({ instance, movedFrom }) => {
      const from = movedFrom === undefined ? undefined : addressFrom(movedFrom);
      return from?.resource ? [{ module: from.modules, ...from.resource }, instance] : [];
    });
    const missing = new Set(
      ends.filter((end) => !this.names(end)).map((end) => formatAddress({ ...end, key: undefined })),
    );
    if (missing.size === 0) return [];
    const flags = [...missing].sort().map((address) => `\n  -target=${JSON.stringify(address)}`);
    const detail = `Objects have moved, and a plan must take in both their old and their new addresses. Add:${flags.join("")}`;
    return [error("Moved resource instances excluded by targeting", detail)];
  }

  private names(instance: InstanceAddress): boolean {
    return this.targets.some((target) => contains(target, instance));
  }

  private nodeOf(instance: InstanceAddress): ResourceNode | undefined {
    return resourceOf(this.graph.root, instance);
  }
}

/** A module whose files are not supplied has no resources to name. Its call is kept, so that the plan says it is missing. */
function overlapsStandIn(target: Target, node: Node): boolean {
  if (node.kind !== "call" || node.child) return false;
  const call = `${node.in.prefix}${node.address}.`;
  const modules = target.modules.map(({ name }) => `module.${name}.`).join("");
  return modules.startsWith(call) || containsBlock(target, call);
}

export function targetingWarning(release: Release): Diagnostic[] {
  const detail = "This plan covers only the targets and what they need. The configuration may ask for more changes.";
  return release.does("warnsOfTargeting") ? [warning("Resource targeting is in effect", detail)] : [];
}

/** A destroy runs the other way: with each target goes whatever the state says depends on it. */
export function withDependants<Stored extends Pick<StoredObject, "instance" | "dependencies">>(
  objects: readonly Stored[],
  targets: readonly Target[],
): Stored[] {
  const dependants = new Map<string, Stored[]>();
  for (const object of objects) for (const needed of object.dependencies) append(dependants, needed, object);
  const found = new Set(objects.filter(({ instance }) => targets.some((target) => contains(target, instance))));
  for (const { instance } of found) {
    for (const dependant of dependants.get(declaredAddress(instance)) ?? [])
      if (!isInOtherInstance(instance, dependant.instance)) found.add(dependant);
  }
  return [...found];
}

/** A state names dependencies without keys, but one instance of a module never depends on another. */
function isInOtherInstance({ module: a }: InstanceAddress, { module: b }: InstanceAddress): boolean {
  const isSameModule = a.length === b.length && a.every(({ name }, depth) => name === b[depth]!.name);
  return isSameModule && a.some(({ key }, depth) => key !== b[depth]!.key);
}
