import { compareText, untraced } from "../../../base/index.ts";
import type { Output } from "../../../config/index.ts";
import { constantScope, misfitOf, withTypeDefaults } from "../../../evaluate/index.ts";
import type { OutputChange } from "../../../plans/index.ts";
import type { StoredOutput } from "../../../state/index.ts";
import {
  annotateParts,
  convert,
  holdsMark,
  isWhollyKnown,
  nullValue,
  sameValue,
  unmarked,
  withMarks,
  type Value,
} from "../../../values/index.ts";
import type { OutputNode } from "../graph/node.ts";
import { payForOutput } from "../resource/cost.ts";
import { holds, OUTPUT_PRECONDITION } from "./conditions.ts";
import { checkDependsOn } from "./depends-on.ts";
import { EvalContext } from "./eval-context.ts";
import type { ModuleInstance } from "./module-instance.ts";
import type { Project } from "./project.ts";
import type { Walk } from "./walk.ts";

export function visitOutput(walk: Walk, { output, address }: OutputNode, module: ModuleInstance): void {
  const evalContext = new EvalContext(walk, module, module.prefix + address);
  const { release } = walk.project;
  if (output.ephemeral && !module.parent) {
    const title = release.does("ownEphemeralErrors") ? "Invalid output configuration" : "Ephemeral output not allowed";
    return void walk.refuse(title, "A root output is saved in the state, so it cannot be ephemeral.", output.range);
  }
  if (output.deprecated && !module.parent && !release.does("ownDeprecations")) {
    const detail = "Nothing calls the root module, so there is nobody to warn.";
    return void walk.refuse("Root module output deprecated", detail, output.deprecated.range);
  }
  if (!holds(output.preconditions, OUTPUT_PRECONDITION, evalContext)) return;
  const value = outputValue(output, evalContext);
  if (walk.validating) checkDependsOn(output.dependsOn, evalContext);
  if (!value || !declaresItsMarks(output, value, evalContext)) return;
  if (!module.parent && !walk.validating) payForOutput(value, walk.work.budget);
  const hidden = output.sensitive && release.does("tracksSensitivity") ? withMarks(value, ["sensitive"]) : value;
  module.outputs.set(output.name, output.ephemeral ? withMarks(hidden, ["ephemeral"]) : hidden);
}

function outputValue({ value: expression, type, typeDefaults }: Output, evalContext: EvalContext): Value | undefined {
  const value = evalContext.evaluate(expression);
  if (!value || !type) return value;
  const work = evalContext.workAt(expression.range);
  const filled = withTypeDefaults(
    value,
    typeDefaults,
    constantScope(evalContext.host, evalContext.instance),
    untraced(work),
  );
  const result = convert(filled, type, work);
  if (result.ok) return result.value;
  const detail = `This value does not fit the output's type: ${result.message}.`;
  return evalContext.walk.refuse("Invalid output value", detail, expression.range, value, {
    code: "variable-type",
    name: evalContext.instance,
    ...misfitOf(filled, result),
  })
    ? value
    : undefined;
}

function declaresItsMarks(output: Output, value: Value, { walk, module, host: { release } }: EvalContext): boolean {
  const mustSay = !module.parent || release.does("sensitiveModuleOutputsNeedSaying");
  if (mustSay && !output.sensitive && holdsMark(value, "sensitive")) {
    const detail = `Part of this value is sensitive. To export it on purpose, add sensitive = true to output "${output.name}".`;
    return walk.refuse("Output refers to sensitive values", detail, output.range, undefined, {
      code: "sensitive-refused",
      by: "output",
    });
  }
  if (output.ephemeral || !holdsMark(value, "ephemeral")) return true;
  const title = release.does("ownEphemeralErrors")
    ? "Output does not allow ephemeral value"
    : "Ephemeral value not allowed";
  return walk.refuse(title, "Part of this value is ephemeral, and this output is not.", output.value.range);
}

/** The root module's outputs against those in the state. One that the walk did not reach is left out. */
export function outputChanges({ root, project }: Walk): OutputChange[] {
  const stored = project.priorState.state.outputs;
  const declared = root.node.module.outputs;
  const names = [
    ...new Set([
      ...root.outputs.keys(),
      ...[...stored.keys()].filter((name) => (project.targeting ? dropsUntargeted(project) : !declared.has(name))),
    ]),
  ];
  return names.toSorted(compareText).map((name) => {
    const [prior, output] = [stored.get(name), declared.get(name)];
    const before = prior?.value ?? nullValue();
    const after = withoutSensitivity(root.outputs.get(name) ?? nullValue());
    const marks = prior?.sensitive || output?.sensitive ? (["sensitive"] as const) : undefined;
    return {
      name,
      action: outputAction(prior, output, after),
      before: withMarks(before, marks),
      after: withMarks(after, marks),
      range: output?.range,
    };
  });
}

function outputAction(
  prior: StoredOutput | undefined,
  output: Output | undefined,
  after: Value,
): OutputChange["action"] {
  if (!output) return "delete";
  if (after.kind === "null" && (prior?.value.kind ?? "null") === "null") return "no-op";
  if (!prior) return "create";
  return isWhollyKnown(after) && sameValue(prior.value, after) && prior.sensitive === output.sensitive
    ? "no-op"
    : "update";
}

function withoutSensitivity(value: Value): Value {
  return holdsMark(value, "sensitive") ? annotateParts(unmarked(value, "sensitive"), withoutSensitivity) : value;
}

/** The outputs of the state as a plan leaves them in memory: each that it could work out has its new value already. */
export function refreshedOutputs({ root, project }: Walk): Map<string, StoredOutput> {
  const outputs = new Map(project.priorState.state.outputs);
  for (const [name, value] of root.outputs) {
    const { sensitive } = root.node.module.outputs.get(name)!;
    if (value.kind === "null") outputs.delete(name);
    else if (isWhollyKnown(value)) outputs.set(name, { value: withoutSensitivity(value), sensitive });
  }
  return outputs;
}

/** 0.13 works the outputs out against the state afterwards, so those that a target leaves out look removed. */
export function dropsUntargeted({ release }: Project): boolean {
  return release.does("outputsInPlan") === "changed-values";
}
