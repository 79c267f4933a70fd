import type { Path, Work } from "../../../base/index.ts";
import { parseReference } from "../../../config/index.ts";
import { traversalsInBody } from "../../../evaluate/index.ts";
import type { Plan, RelevantAttribute } from "../../../plans/index.ts";
import { isNestedBlock, memberOf, type Block } from "../../../schema/index.ts";
import { formatAddress, formatKey, formatModule, type ModuleStep } from "../../../state/index.ts";
import { keyOf, traversalsIn, type Body, type Traversal } from "../../../syntax/index.ts";
import { moduleAt, resourceOf } from "../graph/graph.ts";
import type { Walk } from "../walk/walk.ts";

/**
 * The attributes of resources that the plan's changes refer to, however indirectly. Drift is shown only for these.
 * Like lang/globalref upstream it goes by the text alone: it follows no `count` or `for_each`, and what is read from a
 * variable or a local counts as all of it.
 */
export function relevantAttributes(
  walk: Walk,
  { resources, outputs }: Pick<Plan, "resources" | "outputs">,
  work: Work,
): RelevantAttribute[] {
  const { graph, models } = walk.project;
  const found = new Map<string, RelevantAttribute>();
  const seen = new Map<string, Set<Traversal>>();
  const pending: [module: readonly ModuleStep[], traversal: Traversal][] = [];
  const add = (module: readonly ModuleStep[], traversals: readonly Traversal[]): void => {
    const known = seen.get(formatModule(module)) ?? new Set();
    seen.set(formatModule(module), known);
    work.budget.spend(traversals.length);
    for (const traversal of traversals)
      if (!known.has(traversal) && known.add(traversal)) pending.push([module, traversal]);
  };

  for (const { action, instance } of resources) {
    const node = action === "no-op" ? undefined : resourceOf(graph.root, instance);
    if (node) add(instance.module, traversalsInBody(node.resource.body));
  }
  for (const { action, name } of outputs) {
    const output = action === "no-op" ? undefined : graph.root.module.outputs.get(name);
    if (output) add([], traversalsIn(output.value));
  }
  // The outputs of other modules are not saved, so they count as changed in every plan.
  for (const node of walk.project.input.options.destroy ? [] : graph.modules.slice(1)) {
    for (const { steps, outputs: values } of walk.instancesOf(node))
      for (const [name, { kind }] of values)
        if (kind !== "null") add(steps, traversalsIn(node.module.outputs.get(name)!.value));
  }
  for (const [module, traversal] of pending) {
    const reference = parseReference(traversal);
    const node =
      reference.kind === "invalid" ? undefined : moduleAt(graph.root, module)?.members.get(reference.address);
    if (!node || reference.kind === "invalid") continue;
    const key = reference.rest[0]?.kind === "index" ? keyOf(reference.rest[0]) : undefined;
    const path = reference.rest.slice(key === undefined ? 0 : 1).map(keyOf);
    if (node.kind === "local") add(module, traversalsIn(node.local.value));
    if (node.kind === "variable" && node.argument) add(module.slice(0, -1), traversalsIn(node.argument.value));
    if (node.kind === "call") {
      for (const { name, value } of node.child?.module.outputs.values() ?? [])
        if (path.length === 0 || path[0] === name) add([...module, { name: node.call.name, key }], traversalsIn(value));
    }
    if (node.kind === "resource") {
      const { mode, type, name, body } = node.resource;
      const attribute = { resource: formatAddress({ module, mode, type, name }) + formatKey(key), path };
      found.set(JSON.stringify(attribute), attribute);
      add(module, traversalsAt(body, models.of(node).block, path));
    }
  }
  return [...found.values()];
}

/** What the configuration of one part of a resource refers to. */
function traversalsAt(body: Body, schema: Block, [name, ...rest]: Path): readonly Traversal[] {
  if (name === undefined) return traversalsInBody(body);
  const member = memberOf(schema, String(name));
  const argument = body.attributes.find((attribute) => attribute.name === name);
  if (argument || !member || !isNestedBlock(member)) return argument ? traversalsIn(argument.value) : [];
  const blocks = body.blocks.filter(({ type, labels }) => (type === "dynamic" ? labels[0] : type) === name);
  const picked = typeof rest[0] === "number" && blocks.every(({ type }) => type === name) ? blocks[rest[0]] : undefined;
  if (picked) return traversalsAt(picked.body, member.block, rest.slice(1));
  return traversalsInBody({ ...body, attributes: [], blocks });
}
