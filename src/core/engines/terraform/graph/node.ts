import type {
  Check,
  Import,
  Local,
  Module,
  ModuleCall,
  Output,
  ProviderBlock,
  Resource,
  Variable,
} from "../../../config/index.ts";
import type { Attribute, Expression } from "../../../syntax/index.ts";

/** A module at its place in the configuration, before `count` or `for_each` makes instances of it. */
export interface ModuleNode {
  readonly module: Module;
  /** `module.a.module.b.`, or nothing for the root. */
  readonly prefix: string;
  readonly caller?: CallNode;
  /** By the address that refers to them: `var.a`, `local.b`, `aws_x.y`, `module.c`. */
  readonly members: Map<string, Node>;
  readonly outputs: Map<string, OutputNode>;
  /** By `name` or `name.alias`. */
  readonly providers: Map<string, ProviderNode>;
  /** All of the above, and whatever else stands in the module. */
  readonly nodes: Node[];
}

/** One declaration, which a walk evaluates in every instance of its module. */
export type Node =
  VariableNode | LocalNode | OutputNode | ResourceNode | ProviderNode | CallNode | CloseNode | CheckNode | ImportNode;

interface Common {
  readonly in: ModuleNode;
  /** Within its module. */
  readonly address: string;
  needs: readonly Node[];
}

export interface VariableNode extends Common {
  readonly kind: "variable";
  readonly variable: Variable;
  /** What the module's call gives it. */
  readonly argument?: Attribute;
}

export interface LocalNode extends Common {
  readonly kind: "local";
  readonly local: Local;
}

export interface OutputNode extends Common {
  readonly kind: "output";
  readonly output: Output;
}

export interface ResourceNode extends Common {
  readonly kind: "resource";
  readonly resource: Resource;
  /** The provider's source address. */
  readonly source: string;
  /** Absent only in a graph with errors. */
  provider?: ProviderNode;
  /** Picks the instance of a repeated provider. It stands in the resource, or in a call that leads to its module. */
  providerKey?: { readonly expression: Expression; readonly in: ModuleNode };
  /** Its own setting, or that of anything that depends on it. */
  createBeforeDestroy: boolean;
  refersToItself?: boolean;
  /** Some expression refers to it. */
  isRead: boolean;
}

export interface ProviderNode extends Common {
  readonly kind: "provider";
  readonly source: string;
  /** Absent for a provider that is used without being configured. */
  readonly block?: ProviderBlock;
}

/** Makes the instances of a module call. Everything in the module needs it. */
export interface CallNode extends Common {
  readonly kind: "call";
  readonly call: ModuleCall;
  /** Absent if the module's files are not supplied. */
  child?: ModuleNode;
  close?: CloseNode;
}

/** Needs everything in a module, and stands for it where the module is referred to as a whole. */
export interface CloseNode extends Common {
  readonly kind: "close";
  readonly opened: CallNode;
}

export interface CheckNode extends Common {
  readonly kind: "check";
  readonly check: Check;
}

export interface ImportNode extends Common {
  readonly kind: "import";
  readonly block: Import;
  target?: ResourceNode;
}

/** Everything that the nodes need, however indirectly, but nothing past a node at which `stop` holds. */
export function upstreamOf(nodes: readonly Node[], stop: (node: Node) => boolean = () => false): Set<Node> {
  const found = new Set(nodes.flatMap((node) => node.needs));
  for (const node of found) {
    if (!stop(node)) for (const needed of node.needs) found.add(needed);
  }
  return found;
}

export function isResource(node: Node): node is ResourceNode {
  return node.kind === "resource";
}
