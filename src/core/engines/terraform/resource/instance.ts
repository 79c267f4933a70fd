import { formatKey, type InstanceAddress } from "../../../state/index.ts";
import { unknownValue, withMarks, type Value } from "../../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import { EvalContext } from "../walk/eval-context.ts";
import type { ModuleInstance, Repetition } from "../walk/module-instance.ts";
import { joinInstances } from "../walk/module-value.ts";
import { providerOf } from "../walk/provider-blocks.ts";
import { expand } from "../walk/repetition.ts";
import type { Walk } from "../walk/walk.ts";
import { asWritten, type ProviderCalls } from "./as-written.ts";
import type { Model } from "./model.ts";
import { priorValue } from "./prior.ts";
import { withoutProviderSensitivity } from "./sensitive.ts";

/** One resource instance, with all that it takes to plan it. */
export interface ResourceInstance {
  readonly walk: Walk;
  readonly node: ResourceNode;
  readonly model: Model;
  readonly provider: ProviderCalls;
  /** Which instance of a repeated provider that is. */
  readonly providerKey?: string;
  readonly evalContext: EvalContext;
  readonly instance: InstanceAddress;
  readonly address: string;
}

export function resourceInstanceOf(
  walk: Walk,
  node: ResourceNode,
  module: ModuleInstance,
  repetition: Repetition,
): ResourceInstance {
  const { mode, type, name, check } = node.resource;
  const model = walk.project.models.of(node);
  const address = module.prefix + node.address + formatKey(repetition.key);
  const evalContext = new EvalContext(walk, module, address, { repetition, check });
  const { provider, key: providerKey } = providerOf(node, evalContext);
  return {
    walk,
    node,
    model,
    provider: model.inferred ? asWritten(model.block, walk.project.usage.ofInstance(node)) : provider,
    providerKey,
    evalContext,
    instance: { module: module.steps, mode, type, name, key: repetition.key },
    address,
  };
}

/** Expands a resource in each instance of its module, and keeps the values that `visit` gives for references to read. */
export function visitInstances(
  walk: Walk,
  node: ResourceNode,
  visit: (resourceInstance: ResourceInstance) => Value | undefined,
): void {
  const { models, usage, release, targeting } = walk.project;
  const model = models.of(node);
  for (const assumption of model.assumptions) walk.work.assume(assumption);
  // A made-up schema has only the attributes that are visibly read. If the object is passed on whole, an error about
  // another one must rest on that schema.
  const marks =
    model.inferred && usage.ofInstance(node).escapes
      ? model.assumptions.map(({ id }) => `assumed:${id}` as const)
      : undefined;
  const hides = release.does("providerSensitivitySpreads");

  walk.eachInstanceOf(node.in, (module) => {
    if (node.refersToItself) module.values.set(node.address, joinInstances(node.resource, [], []));
    const evalContext = new EvalContext(walk, module, module.prefix + node.address);
    const repetitions = expand(node.resource, evalContext);
    if (!repetitions) return;
    (module.expansions ??= new Map()).set(node.address, repetitions);
    const values = walk.work.budget.map(repetitions, (repetition) => {
      const resourceInstance = resourceInstanceOf(walk, node, module, repetition);
      const isLeftOut = targeting && !targeting.plans(resourceInstance.instance, node);
      const value = (isLeftOut ? valueInState : visit)(resourceInstance) ?? unknownValue();
      return withMarks(hides ? value : withoutProviderSensitivity(value, model.block), marks);
    });
    module.values.set(node.address, joinInstances(node.resource, repetitions, values));
  });
}

export function valueInState({ walk, model, address }: ResourceInstance): Value | undefined {
  const stored = walk.project.priorState.at(address);
  return stored && priorValue(walk, stored, model);
}
