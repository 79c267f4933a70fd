import { error } from "../../base/index.ts";
import { parseHilReference, referenceName, traversalsOf } from "../../config/terraform011/index.ts";
import { Failure } from "../../evaluate/hil/index.ts";
import { formatAddress } from "../../state/index.ts";
import { isWhollyKnown } from "../../values/index.ts";
import { changeOf, destruction, diffInstance } from "./changes.ts";
import { readData, type DataResult } from "./data.ts";
import type { ResourceNode } from "./graph.ts";
import { countOf, eachInstance, modelOf, passesValidation, type Instance } from "./instance.ts";
import type { Model } from "./models.ts";
import { visitNamedValue } from "./named-values.ts";
import type { Change011 } from "./plan.ts";
import { stateKey, withinCount, type Stored } from "./store.ts";
import type { Instances, Walk } from "./walk.ts";

export function runWalk(walk: Walk, visitResource: (node: ResourceNode) => void): void {
  walk.run((node) => ("resource" in node ? visitResource(node) : visitNamedValue(walk, node)));
}

export function validate(walk: Walk): void {
  runWalk(walk, (node) => {
    const own = traversalsOf(node.written).flatMap((traversal) => {
      const reference = parseHilReference(traversal);
      const isOwn = reference.kind === "resource" && reference.address === node.resource.address;
      return isOwn ? { traversal, index: reference.index ?? 0 } : [];
    });
    eachInstance(walk, node, modelOf(walk, node), countOf(walk, node), (instance, index) => {
      const { address } = instance;
      const selves = own.filter((self) => self.index === "*" || self.index === index);
      for (const { traversal } of selves) {
        const title = `${address}: ${address}: self reference not allowed: "${referenceName(traversal)}"`;
        walk.report({ ...error(title, "", traversal.range), fromValidation: true });
      }
      if (selves.length === 0) passesValidation(walk, instance);
    });
  });
}

/**
 * Reads, by address, each data source that has no `depends_on` and whose configuration the old state makes known.
 * While the state is empty, every attribute of every resource is unknown here, even one that is written out.
 */
export function refresh(walk: Walk): Map<string, DataResult> {
  const reads = new Map<string, DataResult>();
  runWalk(walk, (node) => {
    const model = modelOf(walk, node);
    if (node.resource.mode === "managed")
      return void walk.resources.set(node, { model, states: refreshedStates(walk, node, model) });
    const count = countOf(walk, node);
    const { kept } = withinCount(walk.store.resources.get(node.address), count);
    const results = eachInstance(walk, node, model, count, (instance, index) => {
      if (node.resource.dependsOn.length > 0 || !isWhollyKnown(instance.call.config)) return undefined;
      reads.set(instance.address, readData(instance, kept.get(index)));
      return reads.get(instance.address);
    });
    walk.resources.set(node, {
      model,
      states: results.map((read) => read?.attributes),
      standsIn: results.some((read) => read?.standsIn),
    });
  });
  return reads;
}

/** Once the state holds anything, an instance that it lacks is planned as a create, for data sources to read. */
function refreshedStates(walk: Walk, node: ResourceNode, model: Model): Instances["states"] {
  let count = 1;
  try {
    count = countOf(walk, node);
  } catch (thrown) {
    // The plan walk meets the same failure, and reports it.
    if (!(thrown instanceof Failure)) throw thrown;
  }
  const { kept } = withinCount(walk.store.resources.get(node.address), count);
  if (walk.store.resources.size === 0 || kept.size === count)
    return Array.from({ length: count }, (_, index) => kept.get(index)?.attributes);
  return eachInstance(
    walk,
    node,
    model,
    count,
    (instance, index) => kept.get(index)?.attributes ?? diffInstance(instance, undefined).planned,
  );
}

export function planChanges(walk: Walk, reads: ReadonlyMap<string, DataResult>): Change011[] {
  const changes: Change011[] = [];
  const declared = new Set(walk.project.graph.order.map(({ address }) => address));
  runWalk(walk, (node) => {
    const model = modelOf(walk, node);
    const count = countOf(walk, node);
    const { kept, orphans } = withinCount(walk.store.resources.get(node.address), count);
    let standsIn = false;
    const states = eachInstance(walk, node, model, count, (instance, index) => {
      const isData = node.resource.mode === "data";
      const read = isData && isWhollyKnown(instance.call.config) ? reads.get(instance.address) : undefined;
      standsIn ||= read?.standsIn ?? false;
      if (read) return read.attributes;
      if (isData) traceDeferral(instance);
      else if (!passesValidation(walk, instance)) return kept.get(index)?.attributes;
      const stored = isData ? undefined : kept.get(index);
      const diffed = diffInstance(instance, stored);
      if (stored && diffed.lines.has("id")) checkDestroyable(node, node.resource.address);
      changes.push(changeOf(instance, stored, diffed));
      return diffed.planned;
    });
    walk.resources.set(node, { model, states, standsIn });
    for (const orphan of node.resource.mode === "managed" ? orphans : []) {
      walk.attempt(node, formatAddress(orphan.instance), () => checkDestroyable(node, stateKey(orphan.instance)), true);
      changes.push(destruction(orphan, model, "delete_because_count_index", walk.work));
    }
  });
  for (const [address, stored] of walk.store.resources)
    if (!declared.has(address)) changes.push(...stored.flatMap((one) => planOrphan(walk, one)));
  for (const stored of walk.store.deposed ?? []) changes.push(...planOrphan(walk, stored));
  return changes;
}

function traceDeferral({ node, call: { config, work } }: Instance): void {
  const { dependsOn } = node.resource;
  const waitsFor = dependsOn.map((traversal) => node.module.prefix + referenceName(traversal));
  work.trace?.({ kind: "read-deferred", config, waitsFor, dependsOn: dependsOn[0]?.range }, work.site);
}

export function checkDestroyable({ resource }: ResourceNode, name: string): void {
  if (!resource.lifecycle.preventDestroy) return;
  const message = `${name}: the plan would destroy this resource, but it currently has lifecycle.prevent_destroy set to true.`;
  throw new Failure(message, "Undo the change that causes this, or take prevent_destroy out.", resource.range);
}

/** What the state holds under a module that was not supplied is left alone. */
function planOrphan(walk: Walk, stored: Stored): Change011[] {
  const { mode, type, module: path } = stored.instance;
  let module = walk.project.graph.root;
  for (const { name } of path) {
    if (module.tree.module.calls.has(name) && !module.children.has(name)) return [];
    module = module.children.get(name) ?? module;
  }
  if (mode !== "managed") return [];
  const model = walk.project.models.find({ provider: stored.provider, mode, type });
  return [destruction(stored, model, stored.deposed ? undefined : "delete_because_no_resource_config", walk.work)];
}
