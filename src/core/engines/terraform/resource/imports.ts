import { error, goQuote, type Range } from "../../../base/index.ts";
import { parseTarget, type Import } from "../../../config/index.ts";
import { formatAddress, type InstanceKey } from "../../../state/index.ts";
import { staticTraversal, traversalsIn, type Expression } from "../../../syntax/index.ts";
import {
  convert,
  countValue,
  DYNAMIC,
  holdsMark,
  isRecord,
  isSensitive,
  isSequence,
  isWhollyKnown,
  keyedPartsOf,
  numToDouble,
  objectType,
  STRING,
  stringValue,
  valueToJson,
  withMarks,
  type Value,
} from "../../../values/index.ts";
import { nodesNamedBy } from "../graph/edges.ts";
import { leadsOutOfSight } from "../graph/graph.ts";
import type { ImportNode, ResourceNode } from "../graph/node.ts";
import { formatTarget } from "../moves/moves.ts";
import { EvalContext } from "../walk/eval-context.ts";
import type { Repetition } from "../walk/module-instance.ts";
import type { Walk } from "../walk/walk.ts";

export interface Importing {
  /** For an import by identity, the part of it that is likeliest to be the id. */
  readonly id: string;
  readonly block: Import;
  readonly target: ResourceNode;
}

/** The instances that `import` blocks name, until their resources are planned. */
export class Imports {
  private readonly walk: Walk;
  private readonly waiting = new Map<string, Importing>();

  constructor(walk: Walk) {
    this.walk = walk;
  }

  read({ block, target }: ImportNode): void {
    const { walk } = this;
    if (!target) return;
    if (!this.avoidsTarget(block, target)) return;
    const outer = new EvalContext(walk, walk.root, `import.${target.in.prefix}${target.address}`);
    for (const repetition of block.forEach ? repetitionsOf(block.forEach, outer) : [{}]) {
      const evalContext = outer.with({ repetition });
      const address = addressOf(block, target, evalContext);
      const id = address && (block.id ? idOf(block.id, evalContext) : identityOf(block.identity!, target, evalContext));
      if (!address || !id || walk.validating) continue;
      const earlier = this.waiting.get(address)?.block;
      if (!earlier) this.waiting.set(address, { id, block, target });
      else {
        const blamed = staticTraversal(block.to) ? block : earlier;
        const { release } = walk.project;
        const range =
          release.does("ownRefactoringErrors") || !release.does("importForEach") ? blamed.range : block.to.range;
        walk.refuse(
          `Duplicate import configuration for ${goQuote(address)}`,
          "An instance is imported only once.",
          range,
        );
      }
    }
  }

  /** An import comes before its resource, so it cannot read it. */
  private avoidsTarget({ id, identity, forEach }: Import, target: ResourceNode): boolean {
    const written = [
      ["import id", id],
      ["import identity", identity],
      ["for_each", forEach],
    ] as const;
    return written.every(([name, expression]) => {
      if (!expression || !nodesNamedBy(this.walk.root.node, traversalsIn(expression)).includes(target)) return true;
      return this.walk.refuse(
        `Invalid ${name} argument`,
        `It cannot read ${target.address}, which it imports.`,
        expression.range,
      );
    });
  }

  /** Terraform looks for the resource blocks only once all else is valid. */
  checkDeclared(): void {
    const { root, project } = this.walk;
    for (const node of root.node.nodes) {
      if (node.kind !== "import" || node.target || leadsOutOfSight(root.node, node.block.target.modules)) continue;
      const { target, to, range } = node.block;
      this.refuseTarget(formatTarget(target), project.release.does("ownRefactoringErrors") ? range : to.range);
    }
  }

  take(address: string): Importing | undefined {
    const importing = this.waiting.get(address);
    this.waiting.delete(address);
    return importing;
  }

  /** Call it after the walk: what is still waiting names an instance that does not exist. */
  checkAllTaken(): void {
    if (this.walk.project.targeting) return;
    for (const [address, { target }] of this.waiting) if (!this.walk.unfinished.has(target)) this.refuseTarget(address);
  }

  private refuseTarget(address: string, range?: Range): void {
    const detail = `Nothing in the configuration has the address ${address}. Add its resource block, or correct the key.`;
    this.walk.refuse("Configuration for import target does not exist", detail, range);
  }
}

/** Unlike a resource's, an import's for_each also takes lists. */
function repetitionsOf(forEach: Expression, evalContext: EvalContext): Repetition[] {
  const value = evalContext.evaluate(forEach);
  const { validating, project } = evalContext.walk;
  // OpenTofu holds it to the rules of a resource: it may have unknown values, but must not be null or sensitive.
  const isOpenTofu = project.release.does("ownRefactoringErrors");
  if (!value || (value.kind === "null" && !isOpenTofu) || (validating && !isWhollyKnown(value))) return [];
  const isKnown = isWhollyKnown(value) || (isOpenTofu && value.kind !== "set");
  if (!isKnown || (isOpenTofu && isSensitive(value)) || !(isSequence(value) || isRecord(value))) {
    const detail = "An import's for_each must be a collection that is known while planning, and not sensitive.";
    evalContext.walk.refuse("Invalid for_each argument", detail, forEach.range, value);
    return [];
  }
  return Array.from(keyedPartsOf(value), ([step, element]) => ({
    eachKey: value.kind === "set" ? element : typeof step === "number" ? countValue(step) : stringValue(step),
    eachValue: withMarks(element, value.marks),
  }));
}

function addressOf(block: Import, target: ResourceNode, evalContext: EvalContext): string | undefined {
  const { walk } = evalContext;
  const { to } = block;
  const isOpenTofu = walk.project.release.does("ownRefactoringErrors");
  if (!block.forEach && !staticTraversal(to) && !isOpenTofu) {
    const detail = "Without for_each, the keys in this address must be written out.";
    walk.report([
      { ...error("Invalid address", detail), placeLost: true },
      error("Invalid expression", detail, to.range),
    ]);
    return undefined;
  }
  const { modules = [], resource } = parseTarget(to, (key) => keyOf(evalContext.evaluate(key))) ?? {};
  if (!resource) {
    const title = isOpenTofu ? "Import block 'to' address contains an invalid key" : "Invalid index expression";
    if (!walk.validating) walk.refuse(title, "A key must be a known string or number, and not sensitive.", to.range);
    return undefined;
  }
  const { count, forEach } = target.resource;
  const [keyType, takes] = count
    ? ["number", "an index"]
    : forEach
      ? ["string", "a key in quotes"]
      : ["undefined", "no key"];
  if (typeof resource.key === keyType || !walk.project.release.does("checksImportKeys"))
    return formatAddress({ module: modules, ...resource });
  walk.refuse("Invalid import 'to' expression", `An instance of ${target.address} is named with ${takes}.`, to.range);
  return undefined;
}

function keyOf(value: Value | undefined): InstanceKey {
  if (value && isSensitive(value)) return undefined;
  return value?.kind === "string" ? value.value : value?.kind === "number" ? numToDouble(value.value) : undefined;
}

function idOf(expression: Expression, evalContext: EvalContext): string | undefined {
  const value = evalContext.evaluate(expression);
  if (!value || (evalContext.walk.validating && !isWhollyKnown(value))) return undefined;
  const result = convert(value, STRING, evalContext.work);
  const text = result.ok && result.value.kind === "string" ? result.value.value : "";
  if (text !== "" && !isSensitive(value)) return text;
  const detail = "It must be a string that is known while planning, and neither empty nor sensitive.";
  evalContext.walk.refuse("Invalid import id argument", detail, expression.range, value);
  return undefined;
}

function identityOf(expression: Expression, target: ResourceNode, evalContext: EvalContext): string | undefined {
  const { walk, work } = evalContext;
  const value = evalContext.evaluate(expression);
  if (!value) return undefined;
  const refuse = (title: string, detail: string): undefined => void walk.refuse(title, detail, expression.range, value);
  const attributes = [...(walk.project.models.of(target).identity?.attributes ?? [])];
  const optional = new Set(attributes.filter(([, { required }]) => !required).map(([name]) => name));
  const type =
    attributes.length > 0 ? objectType(new Map(attributes.map(([name, one]) => [name, one.type])), optional) : DYNAMIC;
  const result = convert(value, type, work);
  if (!result.ok)
    return refuse("Incorrect value type", `This is no identity of ${target.resource.type}: ${result.message}.`);
  if (walk.validating && !isWhollyKnown(value)) return undefined;
  if (!isRecord(result.value) || !isWhollyKnown(value) || holdsMark(value, "sensitive"))
    return refuse(
      "Invalid import identity argument",
      "It must be an object that is known while planning, and not sensitive.",
    );
  const parts = [...result.value.entries].filter(([name]) => !optional.has(name));
  return (
    parts.map(([, part]) => (part.kind === "string" ? part.value : valueToJson(part))).join(",") || target.resource.name
  );
}
