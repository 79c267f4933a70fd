import type { ActionBlock, ActionEvent, ActionTrigger } from "../../../config/index.ts";
import { inferSchema, traversalsInBody } from "../../../evaluate/index.ts";
import { isReplacement, type ActionInvocation, type ResourceChange } from "../../../plans/index.ts";
import { formatKey } from "../../../state/index.ts";
import { traversalsIn } from "../../../syntax/index.ts";
import { BOOL, convert, numToDouble } from "../../../values/index.ts";
import { nodesNamedBy } from "../graph/edges.ts";
import { resourceOf } from "../graph/graph.ts";
import { upstreamOf, type ResourceNode } from "../graph/node.ts";
import { sourceIn } from "../graph/providers.ts";
import { EvalContext } from "../walk/eval-context.ts";
import type { ModuleInstance } from "../walk/module-instance.ts";
import { expand, validateRepetition } from "../walk/repetition.ts";
import type { Walk } from "../walk/walk.ts";

// Nothing can read an action, so actions are evaluated after the walk, when all that they may read is there.

type ActionInstance = Omit<ActionInvocation, "event" | "position">;

/** The instances of all actions, by full address. */
export function expandActions(walk: Walk): Map<string, ActionInstance> {
  const instances = new Map<string, ActionInstance>();
  for (const node of walk.unfinished.size === 0 ? walk.project.graph.modules : []) {
    for (const action of node.module.actions?.values() ?? []) {
      walk.eachInstanceOf(node, (module) => {
        for (const instance of instancesOf(walk, action, module)) instances.set(instance.address, instance);
      });
    }
  }
  return instances;
}

function instancesOf(walk: Walk, action: ActionBlock, module: ModuleInstance): ActionInstance[] {
  const { type, name, config: body, range } = action;
  const outer = new EvalContext(walk, module, module.prefix + action.address);
  const provider = sourceIn(module.node.module, action.provider.name);
  const text = `whyplan has no schemas of actions, so the arguments of ${type} are shown as written, and not checked.`;
  walk.work.assume({ id: `schema:action.${type}:unknown`, text, range });
  const repetitions = walk.validating ? [validateRepetition(action, outer)] : (expand(action, outer) ?? []);
  const schema = inferSchema(body ? [body] : []);
  return repetitions.map((repetition) => {
    const value = body && outer.with({ repetition }).evaluateBody(body, schema);
    return {
      address: outer.instance + formatKey(repetition.key),
      type,
      name,
      provider,
      config: value && { value, schema },
    };
  });
}

/** Each trigger must name actions that are declared. */
export function checkTriggers(walk: Walk): void {
  for (const { module } of walk.project.graph.modules) {
    for (const { lifecycle } of module.resources.values()) {
      for (const { address, range } of lifecycle.actionTriggers?.flatMap(({ actions }) => actions) ?? []) {
        const title = "action_trigger actions references non-existent action";
        if (!module.actions?.has(address)) walk.refuse(title, `This module declares no ${address}.`, range);
      }
    }
  }
}

/** The change, with the actions that it sets off. */
export function withActions(
  walk: Walk,
  change: ResourceChange,
  instances: ReadonlyMap<string, ActionInstance>,
): ResourceChange {
  const { instance, action, address } = change;
  const node = resourceOf(walk.root.node, instance);
  const triggers = node?.resource.lifecycle.actionTriggers;
  const module = walk.root.descendant(instance.module);
  const verb = action === "create" || isReplacement(action) ? "_create" : action === "update" ? "_update" : undefined;
  if (!triggers?.length || !module || !verb) return change;
  const repetition = module.expansions!.get(node!.address)!.find(({ key }) => key === instance.key);
  const evalContext = new EvalContext(walk, module, address, { repetition });

  const actions = triggers.flatMap((trigger, triggerIndex) => {
    const events = trigger.events.filter((event) => event.endsWith(verb));
    if (events.length === 0 || !conditionHolds(trigger, evalContext)) return [];
    return trigger.actions.flatMap(({ address: named, key: written, range }, index) => {
      const value = written && evalContext.evaluate(written);
      const key =
        value?.kind === "number" ? numToDouble(value.value) : value?.kind === "string" ? value.value : undefined;
      const full = module.prefix + named + formatKey(key);
      const found = instances.get(full);
      if (!found) walk.refuse("Reference to non-existent action instance", `There is no ${full}.`, range);
      if (events.some((event) => event.startsWith("before"))) checkRunsFirst(walk, named, node!);
      const invoke = (event: ActionEvent): ActionInvocation => ({ ...found!, event, position: [triggerIndex, index] });
      return found ? events.map(invoke) : [];
    });
  });
  return { ...change, actions };
}

/** An action that runs before a resource is applied cannot wait for that resource's values. */
function checkRunsFirst(walk: Walk, address: string, node: ResourceNode): void {
  const config = node.in.module.actions?.get(address)?.config;
  const read = nodesNamedBy(node.in, config ? traversalsInBody(config) : []);
  if (!read.includes(node) && !upstreamOf(read).has(node)) return;
  const [action, resource] = [node.in.prefix + address, node.in.prefix + node.address];
  const members = [
    `${action} (expand)`,
    `${action} triggered by ${resource} (apply - before)`,
    resource,
    `${resource} (expand)`,
  ];
  walk.refuse(`Cycle: ${members.join(", ")}`, `${action} is to run before ${resource} is applied, but reads it.`);
}

function conditionHolds({ condition, events }: ActionTrigger, evalContext: EvalContext): boolean {
  if (!condition) return true;
  const { walk } = evalContext;
  const refuse = (title: string, detail: string): boolean => walk.refuse(title, detail, condition.range);
  const roots = traversalsIn(condition).map(({ root }) => root);
  const tooEarly = "A condition cannot read this if the action runs before the resource is applied.";
  const isEarly = events.some((event) => event.startsWith("before"));
  if (roots.includes("self")) return refuse("Self reference not allowed", "A condition cannot read self.");
  if (isEarly && roots.includes("count")) return refuse("Count reference not allowed", tooEarly);
  if (isEarly && roots.includes("each")) return refuse("Each reference not allowed", tooEarly);
  const value = evalContext.evaluate(condition);
  const result = value && convert(value, BOOL, evalContext.work);
  if (!result) return false;
  if (result.ok && result.value.kind === "bool") return result.value.value;
  return value.kind === "unknown"
    ? walk.refuse(
        "Condition must be known",
        "Whether an action runs is decided while planning.",
        condition.range,
        value,
      )
    : refuse("Incorrect value type", "A condition must be true or false.");
}
