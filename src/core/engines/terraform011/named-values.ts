import { at, error, untraced, type Diagnostic, type Work } from "../../base/index.ts";
import type { Configuration, Local, Output, ProviderBlock, Variable } from "../../config/index.ts";
import { Fields } from "../../config/terraform011/index.ts";
import { asVariable, Failure, firstCauses, RawEvaluator } from "../../evaluate/hil/index.ts";
import { text, typeOf } from "../../functions/hil/index.ts";
import { bodyAsObject, parseHcl1File } from "../../syntax/hcl1/index.ts";
import type { Expression } from "../../syntax/index.ts";
import {
  annotated,
  deepMarks,
  isWhole,
  isWhollyKnown,
  listType,
  objectValue,
  STRING,
  unknownValue,
  type Value,
} from "../../values/index.ts";
import type { PlanEvent } from "../terraform/events.ts";
import type { PlanInput } from "../terraform/input.ts";
import { givenText } from "../terraform/walk/given-values.ts";
import type { Node, ResourceNode, VariableNode } from "./graph.ts";
import { scopeIn } from "./scope.ts";
import { standInForVariable } from "./stand-ins.ts";
import type { Walk } from "./walk.ts";

/** Gathers tfvars and `-var`, which wins, and checks them as Terraform does before it validates. */
export function readGiven(
  { root, variableValues }: Configuration,
  input: PlanInput,
  work: Work,
): { given: Map<string, Value>; diagnostics: Diagnostic[] } {
  const given = new Map<string, Value>();
  const diagnostics: Diagnostic[] = [];
  for (const variable of root.module.variables.values()) {
    const { name, type, range } = variable;
    const flag = givenText(name, variableValues.has(name), input);
    const written = flag === undefined ? variableValues.get(name)?.value : flagExpression(variable, flag);
    const value = written ? literal(written, `var.${name}`, work) : flag === undefined ? undefined : text(flag);
    if (value) given.set(name, value);
    if (value && typeOf(value) !== type.kind) {
      diagnostics.push(
        error(`variable ${name} should be type ${type.kind}, got ${typeOf(value)}`, "", written?.range ?? range),
      );
    } else if (!value && !variable.default && input.missingVariables === "error") {
      diagnostics.push(
        error(`Required variable not set: ${name}`, "Give it a value in terraform.tfvars, or a default.", range),
      );
    }
  }
  return { given, diagnostics };
}

function flagExpression({ name, type }: Variable, flag: string): Expression | undefined {
  return type.kind === "string"
    ? undefined
    : new Fields(parseHcl1File(`<value for var.${name}>`, `value = ${flag}\n`).tree).get("value");
}

function literal(expression: Expression, instance: string, work: Work): Value {
  return asVariable(new RawEvaluator(instance).value([expression], untraced(work)));
}

export function visitNamedValue(walk: Walk, node: Exclude<Node, ResourceNode>): void {
  const work = at(walk.work, { address: node.address });
  if ("variable" in node) walk.values.set(node, variableValue(walk, node, work));
  else if ("local" in node) walk.values.set(node, localValue(walk, node, work));
  else if ("output" in node) walk.values.set(node, outputValue(walk, node, work));
  else walk.values.set(node, providerValue(walk, node, work));
}

function evaluate(walk: Walk, node: Node, written: readonly Expression[], work: Work<PlanEvent>): Value {
  const module = "variable" in node ? node.module.parent!.module : node.module;
  const here = at(work, { range: written.at(-1)!.range });
  const raw = new RawEvaluator(scopeIn(walk, module, node.address)).value(written, here);
  here.trace?.({ kind: "argument-set", written: raw, converted: asVariable(raw) }, here.site);
  return raw;
}

/** Unlike a local or an output, a module's variable may hold a list of which only some elements are unknown. */
function variableValue(walk: Walk, node: VariableNode, work: Work<PlanEvent>): Value {
  const { variable, given, address, module } = node;
  const fallback = variable.default && literal(variable.default, address, work);
  if (!module.parent) {
    const value = walk.project.given.get(variable.name);
    // A map that is given adds to the default, and does not replace it.
    if (value?.kind === "object" && fallback?.kind === "object")
      return { ...objectValue([...fallback.entries, ...value.entries]), origin: value.origin };
    return value ?? fallback ?? standInForVariable(walk, variable);
  }
  if (given.length === 0) return fallback!;
  const passed = asVariable(evaluate(walk, node, given, work));
  const [only, other] = passed.kind === "tuple" && variable.type.kind === "map" ? passed.items : [];
  const value = only?.kind === "object" && !other ? only : passed;
  if (value.kind === "unknown" || typeOf(value) === variable.type.kind) return value;
  const message = `variable ${variable.name} in module ${module.tree.path.join(".")} should be type ${variable.type.kind}, got ${typeOf(value)}`;
  const detail =
    variable.type.kind === "string"
      ? `A variable without a type is a string. Declare it with type = "${typeOf(value)}".`
      : "";
  throw Object.assign(new Failure(message, detail, given[0]!.range), { marks: deepMarks(value) });
}

/** One unknown anywhere makes the whole value unknown. */
function wholly(value: Value): Value {
  if (value.kind === "unknown" || isWhollyKnown(value)) return value;
  const cause = { reason: "derived", range: value.origin?.range, from: firstCauses(value) } as const;
  const unknown = unknownValue(value.kind === "tuple" ? listType(STRING) : STRING, cause);
  return annotated(unknown, deepMarks(value), value.origin);
}

function localValue(walk: Walk, node: Node & { local: Local }, work: Work<PlanEvent>): Value {
  try {
    return wholly(asVariable(evaluate(walk, node, [node.local.value], work)));
  } catch (thrown) {
    if (thrown instanceof Failure) thrown.message = `local.${node.local.name}: ${thrown.message}`;
    throw thrown;
  }
}

function outputValue(walk: Walk, node: Node & { output: Output }, work: Work<PlanEvent>): Value {
  const { name, value: written } = node.output;
  try {
    const raw = evaluate(walk, node, [written], work);
    if (raw.kind !== "number" && raw.kind !== "bool") return wholly(asVariable(raw));
    const type = raw.kind === "bool" ? "bool" : isWhole(raw.value) ? "int" : "float64";
    throw new Failure(`output ${name} is not a valid type (${type})`, "Put the value in quotes.", written.range);
  } catch (thrown) {
    if (!(thrown instanceof Failure) || walk.project.input.release.does("reportsOutputErrors")) throw thrown;
    return unknownValue(STRING);
  }
}

function providerValue(
  walk: Walk,
  { module, address, provider }: Node & { provider: ProviderBlock },
  work: Work<PlanEvent>,
): Value {
  return asVariable(new RawEvaluator(scopeIn(walk, module, address)).body(bodyAsObject(provider.body), untraced(work)));
}
