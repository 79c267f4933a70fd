import {
  parseHilReference,
  referenceName,
  type HilReference,
  type ResourceField,
} from "../../config/terraform011/index.ts";
import { Failure, type HilScope } from "../../evaluate/hil/index.ts";
import { text, type HilValue } from "../../functions/hil/index.ts";
import { WORKING_DIRECTORY } from "../../functions/index.ts";
import type { Traversal } from "../../syntax/index.ts";
import { listType, STRING, tupleValue, unknownValue, type Value } from "../../values/index.ts";
import { fieldOf, nearestField } from "./attributes.ts";
import { targetOf, type ModuleNode, type ResourceNode } from "./graph.ts";
import { standInForField, standInForOutput } from "./stand-ins.ts";
import type { Instances, Walk } from "./walk.ts";

/** `index` is `count.index`, which only a resource has. */
export function scopeIn(walk: Walk, module: ModuleNode, instance: string, index?: number): HilScope {
  return {
    host: walk.host,
    instance,
    read(traversal) {
      const reference = parseHilReference(traversal);
      const address = module.prefix + referenceName(traversal);
      const node = targetOf(module, reference);
      const value = node && walk.values.get(node);
      if (value) return { value, address };
      if (reference.kind === "resource" && node && "resource" in node) {
        const found = walk.readings.get(address) ?? readResource(walk, node, reference, traversal);
        if (typeof found === "object" && walk.resources.has(node)) walk.readings.set(address, found);
        return { value: found, address };
      }
      if (reference.kind === "module" && !node && module.tree.module.calls.has(reference.name)) {
        return { value: standInForOutput(walk, module, traversal), address };
      }
      return { value: node ? unknownValue(STRING) : readFixed(walk, reference, module, traversal, index), address };
    },
  };
}

function readFixed(
  walk: Walk,
  reference: HilReference,
  module: ModuleNode,
  traversal: Traversal,
  index: number | undefined,
): HilValue {
  const name = referenceName(traversal);
  const fail = (message: string, detail = ""): never => {
    throw new Failure(message, detail, traversal.range);
  };
  const { folder } = module.tree.module;
  if (reference.kind === "path")
    return text(name === "path.module" && folder !== "." ? `${WORKING_DIRECTORY}/${folder}` : WORKING_DIRECTORY);
  if (name === "terraform.workspace" || name === "terraform.env")
    return text(walk.project.input.options.workspace ?? "default");
  if (name === "count.index")
    return index === undefined ? fail(`${name}: count.index is only valid within resources`) : BigInt(index);
  switch (reference.kind) {
    case "terraform":
      return fail(`${name}: only supported key for 'terraform.X' interpolations is 'workspace'`);
    case "local":
      return fail(`${name}: no local value of this name has been declared`);
    case "word":
      return fail(
        `invalid variable syntax: "${name}". Did you mean 'var.${name}'? If this is part of inline \`template\` parameter`,
        `then write $\${${name}}, with two dollar signs, to keep it as text.`,
      );
    case "invalid":
      return fail(reference.message);
    case "module":
      return fail(`Couldn't find module "${reference.name}" for var: ${name}`);
    case "resource":
      return fail(`Resource '${reference.address}' not found for variable '${name}'`);
    default:
      return fail(`unknown variable accessed: ${name}`);
  }
}

/** The validate walk does not look at resources at all, even those that exist. */
function readResource(walk: Walk, node: ResourceNode, reference: ResourceField, traversal: Traversal): HilValue {
  const { index, field } = reference;
  const instances = walk.resources.get(node);
  if (walk.operation === "validate" || !instances) {
    const reason = walk.operation === "validate" ? "validation" : "computed";
    return unknownValue(index === "*" ? listType(STRING) : STRING, {
      reason,
      address: node.address,
      path: field.split("."),
    });
  }
  if (index === "*") return readSplat(walk, node, instances, field, traversal);
  const { states } = instances;
  if (field === "count") return BigInt(states.length);
  const attributes = index !== undefined || states.length === 1 ? states[index ?? 0] : undefined;
  const key = index === undefined ? reference.address : `${reference.address}.${index}`;
  if (!attributes) {
    const detail =
      states.length === 1
        ? ""
        : `Its count is ${states.length}. Read its instances as a list, with ${reference.address}.*.${field}.`;
    return missing(walk, node, `Resource '${reference.address}' not found`, detail, traversal);
  }
  const value =
    fieldOf(attributes, field) ??
    nearestField(attributes, field) ??
    guessField(walk, node, instances, index ?? 0, field, traversal);
  return value ?? missing(walk, node, `Resource '${key}' does not have attribute '${field}'`, UNSET, traversal);
}

const UNSET = "An attribute can be read only if the configuration sets it or the provider computes it.";

function readSplat(walk: Walk, node: ResourceNode, instances: Instances, field: string, traversal: Traversal): Value {
  const items = instances.states.flatMap((attributes, index) =>
    attributes ? (fieldOf(attributes, field) ?? guessField(walk, node, instances, index, field, traversal) ?? []) : [],
  );
  if (items.length > 0 || instances.states.length === 0) return tupleValue(items);
  return missing(
    walk,
    node,
    `Resource '${node.resource.address}' does not have attribute '${field}'`,
    UNSET,
    traversal,
  );
}

/** For a key that real Terraform may well find: the cloud would give it, or the real schema may have it. */
function guessField(
  walk: Walk,
  node: ResourceNode,
  instances: Instances,
  index: number,
  field: string,
  traversal: Traversal,
): Value | undefined {
  const { model, states, standsIn } = instances;
  const [name = ""] = field.split(".");
  const isDeclared = name === "id" || model.block.attributes.has(name) || model.block.blocks.has(name);
  if (isDeclared ? !standsIn && walk.operation !== "apply" : model.exact) return undefined;
  const address = states.length === 1 ? node.address : `${node.address}[${index}]`;
  const id = states[index]?.get("id");
  if (id?.kind === "unknown") return unknownValue(STRING, { reason: "computed", address, path: field.split(".") });
  return standInForField(walk, {
    module: node.module,
    block: model.block,
    address,
    owner: node.resource.type,
    field,
    range: traversal.range,
    written: referenceName(traversal),
  });
}

/** The refresh before a plan takes whatever it cannot find to be unknown. */
function missing(walk: Walk, { address }: ResourceNode, problem: string, detail: string, traversal: Traversal): Value {
  if (walk.operation === "refresh") return unknownValue(STRING, { reason: "computed", address });
  throw new Failure(`${problem} for variable '${referenceName(traversal)}'`, detail, traversal.range);
}
