import { groupBy, type Diagnostic, type Work } from "../../base/index.ts";
import type { Target } from "../../config/index.ts";
import type { ResourceChange } from "../../plans/index.ts";
import { declaredAddress, formatAddress } from "../../state/index.ts";
import { contains, containsBlock } from "../terraform/options/addresses.ts";
import { driftedValue, invalidDrift } from "../terraform/options/drift.ts";
import { withDependants } from "../terraform/options/targeting.ts";
import { attributesOf } from "./attributes.ts";
import { destruction } from "./changes.ts";
import type { Graph, Node } from "./graph.ts";
import { priorValue } from "./instance.ts";
import { checkDestroyable } from "./phases.ts";
import type { Change011 } from "./plan.ts";
import { stateKey, type Store } from "./store.ts";
import type { Project, Walk } from "./walk.ts";

function withNeeds({ needs }: Graph, nodes: readonly Node[]): Set<Node> {
  const found = new Set(nodes);
  for (const node of found) for (const needed of needs.get(node)!) found.add(needed);
  return found;
}

/** The graph of the targets and what they need, and which of its changes the plan keeps. */
export function targeted(
  graph: Graph,
  targets: readonly Target[],
): { graph: Graph; keeps: (change: Change011) => boolean } {
  if (targets.length === 0) return { graph, keeps: () => true };
  const isNamed = (node: Node): boolean =>
    "resource" in node && targets.some((one) => containsBlock(one, node.address));
  const kept = withNeeds(graph, graph.order.filter(isNamed));
  const needed = new Set([...kept].filter((node) => !isNamed(node)).map(({ address }) => address));
  const isKept = (node: Node): boolean =>
    kept.has(node) ||
    ("output" in node && [...withNeeds(graph, [node])].every((one) => !("resource" in one) || kept.has(one)));
  const order = withNeeds(graph, graph.order.filter(isKept));
  return {
    graph: { ...graph, order: graph.order.filter((node) => order.has(node)) },
    keeps: ({ instance }) => needed.has(declaredAddress(instance)) || targets.some((one) => contains(one, instance)),
  };
}

/** What `-destroy` plans. These releases find what depends on a target in the configuration. */
export function planDestroy(walk: Walk, targets: readonly Target[]): Change011[] {
  const { graph, models } = walk.project;
  const nodes = new Map(graph.order.map((node) => [node.address, node]));
  const objects = [...walk.store.resources].flatMap(([address, all]) => {
    const node = nodes.get(address);
    const upstream = node && targets.length > 0 ? [...withNeeds(graph, graph.needs.get(node)!)] : [];
    return all.map((stored) => ({ ...stored, node, dependencies: upstream.map((other) => other.address) }));
  });
  return (targets.length > 0 ? withDependants(objects, targets) : objects).flatMap((stored) => {
    const { node, instance, provider } = stored;
    if (instance.mode !== "managed") return [];
    if (node && "resource" in node)
      walk.attempt(node, formatAddress(instance), () => checkDestroyable(node, stateKey(instance)), true);
    return destruction(stored, models.find({ provider, mode: "managed", type: instance.type }), undefined, walk.work);
  });
}

/** The state as a refresh finds it. These releases print nothing about that, but the causes of a plan need it. */
export function refreshed(
  store: Store,
  { input, models }: Project,
  work: Work,
): { store: Store; drift: ResourceChange[]; diagnostics: Diagnostic[] } {
  const objects = new Map([...store.resources.values()].flat().map((one) => [formatAddress(one.instance), one]));
  const drift: ResourceChange[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const change of work.site.phase === "next" ? [] : (input.options.drift ?? [])) {
    const { address } = change;
    const stored = objects.get(address);
    if (stored?.instance.mode !== "managed") {
      diagnostics.push(invalidDrift(address, "The state has no such object."));
      continue;
    }
    const model = models.find({ provider: stored.provider, mode: "managed", type: stored.instance.type });
    const deletion = destruction(stored, model, undefined, work);
    objects.delete(address);
    if (!change.attributes) {
      drift.push(deletion);
      continue;
    }
    const value = driftedValue(priorValue(model, stored), model.block, change, input, work, diagnostics);
    const real = {
      ...stored,
      attributes: attributesOf(model.flat.flatten(value), { source: "state", instance: address }),
    };
    objects.set(address, real);
    drift.push({ ...deletion, action: "update", after: destruction(real, model, undefined, work).before });
  }
  const resources = groupBy(objects.values(), ({ instance }) => declaredAddress(instance));
  return { store: { ...store, resources }, drift, diagnostics };
}
