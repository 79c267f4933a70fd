import { providerKey } from "../../config/index.ts";
import type {
  Local,
  ModuleCall,
  ModuleTree,
  Output,
  ProviderBlock,
  ProviderReference,
  Resource,
  Variable,
} from "../../config/index.ts";
import {
  Fields,
  parseHilReference,
  referenceName,
  traversalsOf,
  type HilReference,
} from "../../config/terraform011/index.ts";
import { bodyAsObject } from "../../syntax/hcl1/index.ts";
import type { Expression, ObjectConstructor, Traversal } from "../../syntax/index.ts";
import { dependencyOrder, type Ordered } from "../terraform/graph/order.ts";

/** Modules are never repeated in these releases, so a call is its one instance. */
export interface ModuleNode {
  readonly tree: ModuleTree;
  /** `module.a.module.b.`, or empty for the root. */
  readonly prefix: string;
  readonly parent?: { readonly module: ModuleNode; readonly call: ModuleCall };
  readonly children: Map<string, ModuleNode>;
  /** By address within the module: `var.a`, `local.a`, `output.a`, `provider.aws.west`, `aws_x.y`. */
  readonly nodes: Map<string, Node>;
}

export interface Placed {
  readonly module: ModuleNode;
  /** In full. */
  readonly address: string;
}

type Declared =
  /** `given` is what the module's call writes for it. */
  | { readonly variable: Variable; readonly given: readonly Expression[] }
  /** `written` is its body, as it is evaluated. */
  | { readonly resource: Resource; readonly written: ObjectConstructor }
  | { readonly local: Local }
  | { readonly output: Output }
  | { readonly provider: ProviderBlock };

export type Node = Placed & Declared;
export type VariableNode = Extract<Node, { variable: Variable }>;
export type ResourceNode = Extract<Node, { resource: Resource }>;

export interface Graph extends Ordered<Node> {
  readonly root: ModuleNode;
  readonly needs: ReadonlyMap<Node, readonly Node[]>;
}

export function buildGraph(tree: ModuleTree): Graph {
  const root = moduleNode(tree, "");
  const needs = new Map<Node, readonly Node[]>();
  // An argument that its module never reads is not even evaluated.
  const starts = nodesUnder(root).filter((node) => !("variable" in node) || node.module === root);
  const ordered = dependencyOrder(starts, (node) => {
    needs.set(
      node,
      [...new Set(needsOf(node))].filter((needed) => needed !== node),
    );
    return needs.get(node)!;
  });
  return { ...ordered, root, needs };
}

function moduleNode(tree: ModuleTree, prefix: string, parent?: ModuleNode["parent"]): ModuleNode {
  const module: ModuleNode = { tree, prefix, parent, children: new Map(), nodes: new Map() };
  const { variables, locals, outputs, providers, resources, calls } = tree.module;
  const add = (name: string, declared: Declared): void =>
    void module.nodes.set(name, { module, address: prefix + name, ...declared });
  const given = new Fields(parent?.call.body);
  for (const [name, variable] of variables) add(`var.${name}`, { variable, given: given.all(name) });
  for (const [name, local] of locals) add(`local.${name}`, { local });
  for (const [key, provider] of providers) add(`provider.${key}`, { provider });
  for (const [address, resource] of resources) add(address, { resource, written: bodyAsObject(resource.body) });
  for (const [name, output] of outputs) add(`output.${name}`, { output });
  for (const [name, child] of tree.children) {
    module.children.set(name, moduleNode(child, `${prefix}module.${name}.`, { module, call: calls.get(name)! }));
  }
  return module;
}

function nodesUnder(module: ModuleNode): Node[] {
  return [...module.nodes.values(), ...[...module.children.values()].flatMap(nodesUnder)];
}

function needsOf(node: Node): Node[] {
  const { module } = node;
  const read = (from: ModuleNode, traversals: Traversal[]): Node[] =>
    traversals.flatMap((traversal) => targetOf(from, parseHilReference(traversal)) ?? []);
  if ("variable" in node) return module.parent ? read(module.parent.module, traversalsOf(...node.given)) : [];
  if ("local" in node) return read(module, traversalsOf(node.local.value));
  if ("provider" in node) return read(module, traversalsOf(node.provider.body));
  if ("output" in node)
    return [...read(module, traversalsOf(node.output.value)), ...awaited(module, node.output.dependsOn)];
  const { count, dependsOn, provider, provisioners } = node.resource;
  const traversals = traversalsOf(count, node.written, ...provisioners.map((provisioner) => provisioner.body));
  const configured = providerOf(module, provider);
  return [...read(module, traversals), ...awaited(module, dependsOn), ...(configured ? [configured] : [])];
}

/** The node whose value a reference reads, if there is one. */
export function targetOf(module: ModuleNode, reference: HilReference): Node | undefined {
  if (reference.kind === "var" || reference.kind === "local")
    return module.nodes.get(`${reference.kind}.${reference.name}`);
  if (reference.kind === "module") return module.children.get(reference.name)?.nodes.get(`output.${reference.output}`);
  return reference.kind === "resource" ? module.nodes.get(reference.address) : undefined;
}

function awaited(module: ModuleNode, dependsOn: readonly Traversal[]): Node[] {
  return dependsOn.map(referenceName).flatMap((name) => {
    const child = module.children.get(name.replace(/^module\./, ""));
    return child ? nodesUnder(child).filter((node) => "resource" in node) : (module.nodes.get(name) ?? []);
  });
}

/** The block that configures a provider: the one that is passed in, else the module's own, else an ancestor's. */
export function providerOf(module: ModuleNode, wanted: ProviderReference): Node | undefined {
  const key = providerKey(wanted);
  const passed = module.parent?.call.providers.find(({ inChild }) => providerKey(inChild) === key);
  const own = passed ? undefined : module.nodes.get(`provider.${key}`);
  return own ?? (module.parent && providerOf(module.parent.module, passed?.inParent ?? wanted));
}
