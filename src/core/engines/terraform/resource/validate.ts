import { error, isFailure, warning } from "../../../base/index.ts";
import { namedRange, parseReference } from "../../../config/index.ts";
import { emptyValue, traversalsInBody } from "../../../evaluate/index.ts";
import { providerName } from "../../../releases/index.ts";
import { isNestedBlock, memberAt } from "../../../schema/index.ts";
import { traversalsIn, type Traversal } from "../../../syntax/index.ts";
import { annotateParts, unknownValue, withMarks, type Type, type Value } from "../../../values/index.ts";
import type { ResourceNode } from "../graph/node.ts";
import { checkAttributes, checkReferences } from "../walk/check-references.ts";
import { checkDependsOn } from "../walk/depends-on.ts";
import { EvalContext } from "../walk/eval-context.ts";
import { validateRepetition } from "../walk/repetition.ts";
import type { Walk } from "../walk/walk.ts";
import { validates } from "./calls.ts";
import { evaluateConfig } from "./config.ts";
import { rootStep } from "./ignore-changes.ts";
import { resourceInstanceOf, type ResourceInstance } from "./instance.ts";
import { validateProvisioners } from "./provisioners.ts";

/** Checks a resource once, whatever its count, against its schema and its provider. */
export function validateResource(walk: Walk, node: ResourceNode): void {
  const { resource } = node;
  for (const module of walk.instancesOf(node.in)) {
    const outer = new EvalContext(walk, module, module.prefix + node.address, { check: resource.check });
    const resourceInstance = resourceInstanceOf(walk, node, module, validateRepetition(resource, outer));
    checkDependsOn(resource.dependsOn, outer);
    if (node.isRead) module.values.set(node.address, valueInValidation(resourceInstance));
    if (!checkType(walk, node)) return;

    const config = evaluateConfig(resourceInstance);
    if (config) {
      checkIgnoreChanges(resourceInstance);
      validates(resourceInstance, config);
    }
    checkOtherReferences(resourceInstance);
  }
}

function valueInValidation(resourceInstance: ResourceInstance): Value {
  const { walk, node, model, address } = resourceInstance;
  const { count, forEach, enabled, mode, range } = node.resource;
  const unknown = unknownValue(undefined, { reason: "validation", address, range });
  if (mode === "ephemeral") return withMarks(unknown, ["ephemeral"]);
  if (count || forEach || enabled || model.inferred || !walk.project.release.does("resourcesInValidation"))
    return unknown;
  const ofType = new Map<Type, Value>();
  return annotateParts(emptyValue(model.block), ({ type }, name) => {
    if (type.kind === "tuple" && model.block.blocks.has(name as string)) return unknown;
    if (!ofType.has(type)) ofType.set(type, unknownValue(type, unknown.cause));
    return ofType.get(type)!;
  });
}

export function checkType(walk: Walk, node: ResourceNode): boolean {
  const { absent } = walk.project.models.of(node);
  if (!absent) return true;
  const { mode, type, typeRange } = node.resource;
  const name = providerName(node.source);
  const [noun, other] =
    mode === "data"
      ? ["data source", 'a resource type: use a "resource"']
      : ["resource type", 'a data source: use a "data"'];
  const provider = [name, walk.project.input.providers.get(name)].join(" ").trim();
  return walk.report([
    error(
      `Invalid ${noun}`,
      `The provider ${provider} has no ${noun} "${type}".${absent.otherMode ? ` It is ${other} block.` : ""}`,
      typeRange,
    ),
  ]);
}

function checkIgnoreChanges({ walk, node, model, evalContext }: ResourceInstance): void {
  const { lifecycle, typeRange } = node.resource;
  for (const { path, traversal } of lifecycle.ignoreChanges === "all" ? [] : lifecycle.ignoreChanges) {
    if (!walk.report(checkAttributes(node, [rootStep(traversal), ...traversal.steps], evalContext))) continue;
    const member = model.inferred ? undefined : memberAt(model.block, path);
    if (!member?.computed || isNestedBlock(member) || member.optional) continue;
    const detail = `Only the provider sets ${path.join(".")}, so there is no written value whose changes could be ignored.`;
    walk.report([warning("Redundant ignore_changes element", detail, typeRange)]);
  }
}

/** Conditions are decided while planning, but their references must be sound. */
function checkOtherReferences({ node, evalContext }: ResourceInstance): void {
  const { lifecycle, provisioners } = node.resource;
  const { preconditions, postconditions } = lifecycle;
  if (preconditions.length + postconditions.length + provisioners.length === 0) return;
  const withSelf = evalContext.with({ self: { node, value: unknownValue() } });
  for (const [conditions, scope] of [
    [preconditions, evalContext],
    [postconditions, withSelf],
  ] as const) {
    for (const { condition, errorMessage } of conditions) {
      scope.evaluate(condition);
      scope.refersWell(() => traversalsIn(errorMessage));
      for (const traversal of [condition, errorMessage].flatMap(traversalsIn))
        repeatAsUnknownVariable(traversal, scope);
    }
  }
  validateProvisioners(node.resource, withSelf);
}

/** Terraform evaluates a condition even after it has refused a reference in it, and so reports that reference twice. */
function repeatAsUnknownVariable(traversal: Traversal, evalContext: EvalContext): void {
  const { kind } = parseReference(traversal);
  if ((kind !== "resource" && kind !== "self") || !checkReferences([traversal], evalContext.untraced()).some(isFailure))
    return;
  evalContext.walk.refuse("Unknown variable", "This follows from the other error at this place.", traversal.rootRange);
}

/** A resource that reads itself is no cycle in the graph, so Terraform looks for it when it plans. */
export function checkSelfReferences(walk: Walk, node: ResourceNode): boolean {
  if (!node.refersToItself) return true;
  const { body, count, forEach } = node.resource;
  const repetition = walk.project.release.does("refusesSelfCount") ? (count ?? forEach) : undefined;
  const references = [...(repetition ? traversalsIn(repetition) : []), ...traversalsInBody(body)].map(parseReference);
  const own = references.flatMap((reference) =>
    reference.kind === "resource" && reference.address === node.address ? [namedRange(reference)] : [],
  );
  return walk.report(
    own.map((range) =>
      error("Self-referential block", `${node.address} cannot be configured from its own attributes.`, range, {
        code: "cycle",
        addresses: [node.in.prefix + node.address],
      }),
    ),
  );
}
