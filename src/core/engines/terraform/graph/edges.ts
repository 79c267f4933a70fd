import { parseReference, type Condition, type Reference, type Resource } from "../../../config/index.ts";
import { traversalsInBody } from "../../../evaluate/index.ts";
import { traversalsIn, type Body, type Expression, type Traversal } from "../../../syntax/index.ts";
import type { CallNode, ModuleNode, Node } from "./node.ts";

/** Gives a node the nodes that its expressions refer to. A bad reference adds nothing: the walk reports it. */
export function connect(node: Node): void {
  const needs = new Set(node.needs);
  for (const { module, traversals } of readsOf(node)) {
    for (const needed of nodesNamedBy(module, traversals)) {
      needs.add(needed);
      if (needed.kind === "resource") needed.isRead = true;
    }
  }
  if (node.kind === "close") {
    needs.add(node.opened);
    for (const inner of node.opened.child?.nodes ?? []) if (inner.kind !== "provider") needs.add(inner);
  }
  for (const needed of dependsOnOf(node)) needs.add(needed);
  if (needs.delete(node) && node.kind === "resource") node.refersToItself = true;
  node.needs = [...needs];
}

/** What a node's own `depends_on` names. */
export function dependsOnOf(node: Node): Node[] {
  return nodesNamedBy(node.in, writtenDependsOn(node)).map((named) => (named.kind === "call" ? named.close! : named));
}

export function writtenDependsOn(node: Node): readonly Traversal[] {
  if (node.kind === "resource") return node.resource.dependsOn;
  if (node.kind === "call") return node.call.dependsOn;
  return node.kind === "output" ? node.output.dependsOn : [];
}

export function nodesNamedBy(module: ModuleNode, traversals: readonly Traversal[]): Node[] {
  return traversals.length === 0 ? [] : nodesOf(module, referencesIn(traversals));
}

function referencesIn(traversals: readonly Traversal[]): Reference[] {
  return traversals.map(parseReference).filter((reference) => reference.kind !== "invalid");
}

function nodesOf(module: ModuleNode, references: readonly Reference[]): Node[] {
  const nodes: Node[] = [];
  for (const reference of references) {
    const node = module.members.get(reference.address);
    if (node) nodes.push(node.kind === "call" ? partOfCall(node, reference) : node);
  }
  return nodes;
}

/** Reading one output waits for that output alone, which is what lets two modules feed each other. */
function partOfCall(node: CallNode, { rest }: Reference): Node {
  if (!node.child) return node;
  const step = rest[rest[0]?.kind === "index" ? 1 : 0];
  return (step?.kind === "attribute" && node.child.outputs.get(step.name)) || node.close!;
}

/** All that a node reads, apart from `depends_on`. A variable also reads its argument, in the calling module. */
export function readsOf(node: Node): { readonly module: ModuleNode; readonly traversals: readonly Traversal[] }[] {
  const own = { module: node.in, traversals: traversalsOf(node) };
  return node.kind === "variable" && node.argument
    ? [own, { module: node.in.caller!.in, traversals: traversalsIn(node.argument.value) }]
    : [own];
}

/** What a node reads from its own module, apart from `depends_on`. */
export function traversalsOf(node: Node): Traversal[] {
  const { expressions, bodies } = sourceOf(node);
  let found: Traversal[] = [];
  for (const expression of expressions) if (expression) found = found.concat(traversalsIn(expression));
  for (const body of bodies) if (body) found = found.concat(traversalsInBody(body));
  return found;
}

export interface Source {
  readonly expressions: readonly (Expression | undefined)[];
  readonly bodies: readonly (Body | undefined)[];
}

/** All that is written for a node in its own module. */
export function sourceOf(node: Node): Source {
  switch (node.kind) {
    case "variable":
      return { expressions: inConditions(node.variable.validations), bodies: [] };
    case "local":
      return { expressions: [node.local.value], bodies: [] };
    case "output":
      return { expressions: [node.output.value, ...inConditions(node.output.preconditions)], bodies: [] };
    case "resource":
      return resourceSource(node.resource);
    case "provider":
      return { expressions: [node.block?.forEach], bodies: [node.block?.body] };
    case "call":
      return {
        expressions: [
          node.call.count,
          node.call.forEach,
          node.call.enabled,
          ...node.call.providers.map(({ inParent }) => inParent.key),
        ],
        bodies: [],
      };
    case "close":
      return { expressions: [], bodies: node.opened.child ? [] : [node.opened.call.body] };
    case "check":
      return { expressions: inConditions(node.check.asserts), bodies: [] };
    case "import":
      return {
        expressions: [node.block.id, node.block.identity, node.block.forEach, ...keysIn(node.block.to)],
        bodies: [],
      };
  }
}

function resourceSource(resource: Resource): Source {
  const { count, forEach, enabled, provider, lifecycle, body, connection, provisioners } = resource;
  const conditions = inConditions([...lifecycle.preconditions, ...lifecycle.postconditions]);
  return {
    expressions: [count, forEach, enabled, provider.key, ...lifecycle.replaceTriggeredBy, ...conditions],
    bodies: [body, connection, ...provisioners.flatMap((provisioner) => [provisioner.body, provisioner.connection])],
  };
}

function inConditions(conditions: readonly Condition[]): Expression[] {
  return conditions.flatMap(({ condition, errorMessage }) => [condition, errorMessage]);
}

/** The computed keys of an address such as `module.a[each.key].aws_x.y[local.i]`. */
function keysIn(address: Expression): Expression[] {
  if (address.kind === "index") return [...keysIn(address.collection), address.key];
  return address.kind === "relative" ? keysIn(address.source) : [];
}
