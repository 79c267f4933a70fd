import { error, untraced, type Diagnostic } from "../../../base/index.ts";
import {
  namedRange,
  parseReference,
  suggestion,
  withTofuSymbol,
  type Reference,
  type ResourceReference,
} from "../../../config/index.ts";
import { constantScope, evaluateExpression, withName } from "../../../evaluate/index.ts";
import { impliedType, isNestedBlock, memberOf, type Block, type NestedBlock } from "../../../schema/index.ts";
import type { Step, Traversal } from "../../../syntax/index.ts";
import { setType, unknownValue, type Type } from "../../../values/index.ts";
import { callIn } from "../graph/graph.ts";
import type { ResourceNode } from "../graph/node.ts";
import type { EvalContext } from "./eval-context.ts";

/** The mistakes that references show without being evaluated. Each stage is reached only if the one before finds none. */
export function checkReferences(traversals: readonly Traversal[], evalContext: EvalContext): readonly Diagnostic[] {
  if (traversals.length === 0) return [];
  const malformed: Diagnostic[] = [];
  const found: Diagnostic[] = [];
  for (const reference of traversals.map(parseReference)) {
    if (reference.kind === "invalid") malformed.push(reference.diagnostic);
    else found.push(...checkReference(withTofuSymbol(reference, evalContext.host.release), evalContext));
  }
  if (found.some(({ restsOn }) => !restsOn)) return [...malformed, ...found];
  for (const traversal of traversals) found.push(...(evalContext.resolve(traversal).diagnostics ?? []));
  return found;
}

function checkReference(reference: Reference, evalContext: EvalContext): readonly Diagnostic[] {
  if (reference.kind === "resource") return checkResource(reference, evalContext);
  if (reference.kind === "module") return checkModule(reference, evalContext);
  if (reference.kind !== "self") return [];
  const { self } = evalContext.around;
  if (self) return checkAttributes(self.node, reference.rest, evalContext);
  const detail =
    "self exists only in a postcondition, a provisioner and its connection. Elsewhere a resource cannot read itself.";
  return [error('Invalid "self" reference', detail, namedRange(reference))];
}

function checkModule(reference: Reference, { module, host }: EvalContext): Diagnostic[] {
  const { name, rest } = reference;
  const range = namedRange(reference);
  const call = callIn(module.node, name);
  if (!call) {
    const detail = `This module calls no module named "${name}".${suggestion(name, module.node.module.calls.keys())}`;
    return [error("Reference to undeclared module", detail, range, { code: "undeclared", name: reference.address })];
  }
  const [step] = rest;
  if (
    step?.kind !== "attribute" ||
    !call.child ||
    call.child.outputs.has(step.name) ||
    host.release.does("moduleOutputsInValidation")
  )
    return [];
  const detail = `module.${name} has no output named "${step.name}".${suggestion(step.name, call.child.outputs.keys())}`;
  return [
    error("Reference to undeclared output value", detail, range, {
      code: "undeclared",
      name: `${reference.address}.${step.name}`,
    }),
  ];
}

function checkResource(reference: ResourceReference, evalContext: EvalContext): readonly Diagnostic[] {
  const { address, rest } = reference;
  const range = namedRange(reference);
  const { members, module } = evalContext.module.node;
  if (reference.traversal.root === "action" && evalContext.host.release.does("actionBlocks"))
    return [error("Invalid reference", "An action has no value. Only an action_trigger can name it.", range)];
  const node = members.get(address) as ResourceNode | undefined;
  if (!node) {
    const hint = members.has(`data.${address}`)
      ? ` Did you mean the data source data.${address}?`
      : suggestion(address, module.resources.keys());
    return [
      error("Reference to undeclared resource", `This module declares no ${address}.${hint}`, range, {
        code: "undeclared",
        name: address,
      }),
    ];
  }
  const { count, forEach, check } = node.resource;
  const keyed = rest[0]?.kind === "index";
  const found: Diagnostic[] = [];
  if (keyed && !count && !forEach) {
    found.push(
      error(
        "Unexpected resource instance key",
        `${address} has neither count nor for_each, so it takes no key in brackets.`,
        range,
        { code: "unexpected-instance-key", name: address },
      ),
    );
  } else if (!keyed && rest.length > 0 && (count || forEach)) {
    const detail = `${address} has ${count ? "count" : "for_each"}, so pick one of its instances first, by its ${count ? "index" : "key"} in brackets.`;
    found.push(
      error("Missing resource instance key", detail, range, {
        code: "missing-instance-key",
        name: address,
        by: count ? "count" : "for_each",
      }),
    );
  }
  if (check && check !== evalContext.around.check) {
    found.push(error("Reference to scoped resource", `${address} can be read only inside check "${check}".`, range));
  }
  const steps = rest.slice(keyed ? 1 : 0);
  if (steps[0]?.kind === "attribute" && steps[0].name === "count") {
    return [
      ...found,
      error("Invalid resource count attribute", `A resource has no count attribute. Use length(${address}).`, range),
    ];
  }
  return [...found, ...checkAttributes(node, steps, evalContext)];
}

/** Holds the steps after a resource instance against its schema. */
export function checkAttributes(
  node: ResourceNode,
  steps: readonly Step[],
  evalContext: EvalContext,
): readonly Diagnostic[] {
  const model = evalContext.walk.project.models.of(node);
  return model.inferred ? [] : checkSteps(model.block, steps, evalContext).map(model.soften);
}

function checkSteps(block: Block, [step, ...rest]: readonly Step[], evalContext: EvalContext): readonly Diagnostic[] {
  if (!step) return [];
  if (step.kind === "index")
    return [
      error(
        "Invalid index operation",
        "This is one object. Read its attributes with a dot, not with brackets.",
        step.range,
      ),
    ];
  const member = memberOf(block, step.name);
  if (!member) {
    const hint = suggestion(step.name, [...block.attributes.keys(), ...block.blocks.keys()]);
    return [
      error(
        "Unsupported attribute",
        `This object has no argument, block or attribute named "${step.name}".${hint}`,
        step.range,
        { code: "missing-attribute", name: step.name, given: "object" },
      ),
    ];
  }
  if (rest.length === 0) return [];
  return isNestedBlock(member)
    ? checkBlocks(member, step.name, rest, evalContext)
    : checkInType(member.type, rest, evalContext);
}

function checkBlocks(
  { nesting, block }: NestedBlock,
  name: string,
  steps: readonly Step[],
  evalContext: EvalContext,
): readonly Diagnostic[] {
  if (nesting === "single" || nesting === "group") return checkSteps(block, steps, evalContext);
  const { kind, range } = steps[0]!;
  if (nesting === "set") {
    const detail = `The "${name}" blocks form a set, whose members have no position or key. Pick one with a for expression and an if clause.`;
    if (kind === "index") checkInType(setType(impliedType(block)), steps.slice(0, 1), evalContext);
    return [
      error(
        "Cannot index a set value",
        detail,
        range,
        kind === "index" ? { code: "set-indexed" } : { code: "no-attributes", given: "set of object" },
      ),
    ];
  }
  if (nesting === "list" && kind !== "index") {
    return [
      error(
        "Invalid operation",
        `The "${name}" blocks form a list, even if there is only one. Pick one, as in ${name}[0].`,
        range,
        { code: "no-attributes", given: "list of object" },
      ),
    ];
  }
  return checkSteps(block, steps.slice(1), evalContext);
}

/** Follows the steps through an unknown of the type. Only a failure is worth tracing. */
function checkInType(type: Type, steps: readonly Step[], evalContext: EvalContext): readonly Diagnostic[] {
  const { range } = steps[0]!;
  const rootRange = { ...range, end: range.start };
  const traversal: Traversal = { kind: "traversal", root: "value", rootRange, steps, range };
  const scope = withName(constantScope(evalContext.host, evalContext.instance), "value", unknownValue(type));
  const { diagnostics } = evaluateExpression(traversal, scope, untraced(evalContext.work));
  if (diagnostics.length > 0 && evalContext.work.trace) evaluateExpression(traversal, scope, evalContext.work);
  return diagnostics;
}
