import { error, type Diagnostic } from "../../../base/index.ts";
import { resourceAddress, type ModuleTree, type Target } from "../../../config/index.ts";
import type { Release } from "../../../releases/index.ts";
import { providerAddress, type InstanceAddress } from "../../../state/index.ts";
import { cycleProblem } from "./cycle.ts";
import { connect } from "./edges.ts";
import type { CallNode, ModuleNode, Node, ResourceNode } from "./node.ts";
import { dependencyOrder } from "./order.ts";
import { connectProvider, sourceIn } from "./providers.ts";

export interface Graph {
  readonly root: ModuleNode;
  /** Parents first. */
  readonly modules: readonly ModuleNode[];
  /** Each node after all that it needs. */
  readonly order: readonly Node[];
  /** With an error among these there is no order to walk in. */
  readonly diagnostics: readonly Diagnostic[];
}

export function buildGraph(tree: ModuleTree, release: Release): Graph {
  const modules: ModuleNode[] = [];
  const root = declareModule(tree, undefined, modules);
  const diagnostics: Diagnostic[] = [];
  const declared = modules.flatMap((module) => module.nodes);
  for (const node of declared) {
    connect(node);
    if (node.kind === "resource") diagnostics.push(...connectProvider(node, release));
    if (node.kind === "import") {
      node.target = resourceAt(node.in, node.block.target);
      if (node.target) node.target.needs = node.target.needs.concat(node);
      // The import's own error says this better than a cycle would.
      if (release.does("refusesImportOfItself")) node.needs = node.needs.filter((needed) => needed !== node.target);
    }
  }
  // Terraform never looks into the block of a provider that nothing uses.
  const wanted: Node[] = declared.filter((node) => node.kind !== "provider" || node.block?.forEach);
  const { order, cycles } = dependencyOrder(wanted, (node) => node.needs);
  spreadCreateBeforeDestroy(order);
  return { root, modules, order, diagnostics: [...diagnostics, ...cycles.map((cycle) => cycleError(cycle, release))] };
}

/** The module that a chain of call names leads to, if it is declared and supplied. */
export function moduleAt(from: ModuleNode, steps: readonly { readonly name: string }[]): ModuleNode | undefined {
  let module: ModuleNode | undefined = from;
  for (const { name } of steps) module = module && callIn(module, name)?.child;
  return module;
}

export function callIn(module: ModuleNode, name: string): CallNode | undefined {
  return module.members.get(`module.${name}`) as CallNode | undefined;
}

export function resourceAt(from: ModuleNode, target: Omit<Target, "range">): ResourceNode | undefined {
  if (!target.resource) return undefined;
  const { mode, type, name } = target.resource;
  return moduleAt(from, target.modules)?.members.get(resourceAddress(mode, type, name)) as ResourceNode | undefined;
}

/** The resource that declares an instance, if the configuration still has it. */
export function resourceOf(root: ModuleNode, instance: InstanceAddress): ResourceNode | undefined {
  return resourceAt(root, { modules: instance.module, resource: instance });
}

/** Whether these calls lead into a module whose files are not supplied. */
export function leadsOutOfSight(from: ModuleNode, steps: readonly { readonly name: string }[]): boolean {
  let module = from;
  for (const { name } of steps) {
    const call = callIn(module, name);
    if (!call?.child) return call !== undefined;
    module = call.child;
  }
  return false;
}

function declareModule(tree: ModuleTree, caller: CallNode | undefined, all: ModuleNode[]): ModuleNode {
  const { module } = tree;
  const prefix = caller ? `${caller.in.prefix}${caller.address}.` : "";
  const here: ModuleNode = {
    module,
    prefix,
    caller,
    members: new Map(),
    outputs: new Map(),
    providers: new Map(),
    nodes: [],
  };
  all.push(here);
  const needs = caller ? [caller] : [];
  const add = <Added extends Node>(node: Added): Added => {
    here.nodes.push(node);
    return node;
  };
  const addMember = (node: Node): unknown => here.members.set(node.address, add(node));

  const given = new Map(caller?.call.body.attributes.map((argument) => [argument.name, argument]));
  for (const [name, variable] of module.variables) {
    addMember({ kind: "variable", variable, argument: given.get(name), in: here, address: `var.${name}`, needs });
  }
  for (const [name, local] of module.locals)
    addMember({ kind: "local", local, in: here, address: `local.${name}`, needs });
  for (const [key, block] of module.providers) {
    const source = sourceIn(module, block.name);
    here.providers.set(key, add({ kind: "provider", source, block, in: here, address: `provider.${key}`, needs }));
  }
  for (const [address, resource] of module.resources) {
    const source = sourceIn(module, resource.provider.name);
    addMember({
      kind: "resource",
      resource,
      source,
      createBeforeDestroy: false,
      isRead: false,
      in: here,
      address,
      needs,
    });
  }
  for (const [name, call] of module.calls) {
    const opened: CallNode = { kind: "call", call, in: here, address: `module.${name}`, needs };
    addMember(opened);
    const child = tree.children.get(name);
    opened.child = child && declareModule(child, opened, all);
    opened.close = add({ kind: "close", opened, in: here, address: opened.address, needs });
  }
  for (const [name, output] of module.outputs)
    here.outputs.set(name, add({ kind: "output", output, in: here, address: `output.${name}`, needs }));
  for (const [name, check] of module.checks) add({ kind: "check", check, in: here, address: `check.${name}`, needs });
  for (const block of caller ? [] : module.imports) add({ kind: "import", block, in: here, address: "import", needs });
  // A copy drops the spare capacity that `push` left, which adds up over thousands of modules.
  return Object.assign(here, { nodes: here.nodes.slice() });
}

/** An object that outlives its replacement still uses what it depends on, so that must be kept until last too. */
function spreadCreateBeforeDestroy(order: readonly Node[]): void {
  const kept = new Set<Node>();
  for (const node of order.toReversed()) {
    if (!kept.has(node) && !(node.kind === "resource" && node.resource.lifecycle.createBeforeDestroy)) continue;
    if (node.kind === "resource") node.createBeforeDestroy = true;
    for (const needed of node.needs) kept.add(needed);
  }
}

/** Terraform lists the members in an order that changes from run to run. */
function cycleError(cycle: readonly Node[], release: Release): Diagnostic {
  const names = cycle
    .filter(({ kind }) => kind !== "import")
    .map((node) => nameInCycle(node, release))
    .sort();
  return error(
    `Cycle: ${names.join(", ")}`,
    "Each of these needs the value of another of them, so none can be evaluated first. Remove one of the references.",
    undefined,
    cycleProblem(cycle),
  );
}

function nameInCycle(node: Node, release: Release): string {
  const name = node.in.prefix + node.address;
  if (node.kind === "resource" || (node.kind === "variable" && !node.in.caller) || !release.does("expandsInCycles"))
    return name;
  if (node.kind === "provider") return node.in.prefix + providerAddress(node.source, node.block?.alias, release);
  return `${name} (${node.kind === "close" ? "close" : "expand"})`;
}
