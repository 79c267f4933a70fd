import { namedRange, parseReference } from "../../../config/index.ts";
import { traversalsIn } from "../../../syntax/index.ts";
import type { CheckNode, ImportNode, LocalNode, Node, ResourceNode } from "../graph/node.ts";
import { visitCall, visitClose } from "./calls.ts";
import { ASSERTION, holds } from "./conditions.ts";
import { EvalContext } from "./eval-context.ts";
import type { ModuleInstance } from "./module-instance.ts";
import { visitOutput } from "./outputs.ts";
import { visitProvider } from "./provider-blocks.ts";
import { visitVariable } from "./variables.ts";
import type { Walk } from "./walk.ts";

/** What differs between validate, plan and apply. Everything else is evaluated alike in all three. */
export interface Visitor {
  resource(node: ResourceNode): void;
  import?(node: ImportNode): void;
}

export function walkGraph(walk: Walk, visitor: Visitor): void {
  walk.run((node) => {
    if (node.kind === "resource") return visitor.resource(node);
    if (node.kind === "import") return visitor.import?.(node);
    walk.eachInstanceOf(node.in, (module) => visit(walk, node, module));
  });
}

function visit(walk: Walk, node: Exclude<Node, ResourceNode | ImportNode>, module: ModuleInstance): void {
  switch (node.kind) {
    case "variable":
      return visitVariable(walk, node, module);
    case "local":
      return visitLocal(walk, node, module);
    case "output":
      return visitOutput(walk, node, module);
    case "provider":
      return visitProvider(walk, node, module);
    case "call":
      return visitCall(walk, node, module);
    case "close":
      return visitClose(walk, node, module);
    case "check":
      return visitCheck(walk, node, module);
  }
}

function visitLocal(walk: Walk, { local, address }: LocalNode, module: ModuleInstance): void {
  for (const traversal of walk.validating ? traversalsIn(local.value) : []) {
    const reference = parseReference(traversal);
    if (reference.kind !== "local" || reference.address !== address) continue;
    return void walk.refuse(
      "Self-referencing local value",
      `${address} cannot be computed from itself.`,
      namedRange(reference),
      undefined,
      { code: "cycle", addresses: [module.prefix + address] },
    );
  }
  const evalContext = new EvalContext(walk, module, module.prefix + address);
  const value = evalContext.evaluate(local.value);
  if (value) module.values.set(address, value);
}

function visitCheck(walk: Walk, { check, address }: CheckNode, module: ModuleInstance): void {
  const evalContext = new EvalContext(walk, module, module.prefix + address, { check: check.name });
  if (!walk.validating) return void holds(check.asserts, ASSERTION, evalContext);
  for (const { condition, errorMessage } of check.asserts)
    evalContext.refersWell(() => [condition, errorMessage].flatMap(traversalsIn));
}
