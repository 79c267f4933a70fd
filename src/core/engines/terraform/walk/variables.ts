import { at, untraced, type Problem, type Range, type Work } from "../../../base/index.ts";
import type { Variable } from "../../../config/index.ts";
import { constantScope, evaluateExpression, misfitOf, setArgument, withTypeDefaults } from "../../../evaluate/index.ts";
import {
  deepMarks,
  holdsMark,
  NUMBER,
  STRING,
  unknownValue,
  withMarks,
  withoutOptional,
  type Value,
} from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { VariableNode } from "../graph/node.ts";
import { holds, VALIDATION } from "./conditions.ts";
import { deprecatedVariable } from "./deprecations.ts";
import { EvalContext } from "./eval-context.ts";
import type { ModuleInstance, Repetition } from "./module-instance.ts";
import type { Walk } from "./walk.ts";

/** Validation lets a module's arguments use `count` and `each`, whether or not the call has them. */
const ANY_REPETITION: Repetition = {
  index: unknownValue(NUMBER),
  eachKey: unknownValue(STRING),
  eachValue: unknownValue(),
};

export function visitVariable(walk: Walk, node: VariableNode, module: ModuleInstance): void {
  const { variable, argument, address } = node;
  const { range } = variable;
  const evalContext = new EvalContext(walk, module, module.prefix + address);
  const given = module.parent ? undefined : walk.project.given.get(variable.name);
  const setAt = argument?.value.range ?? given?.range;
  const work = at(evalContext.work, { range: setAt ?? variable.default?.range ?? range });
  const unknown = unknownValue(withoutOptional(variable.type), {
    reason: "validation",
    address: evalContext.instance,
    range,
  });

  const checkedEarly = (given ?? variable.default) && walk.project.release.does("rootValuesInValidation");
  const hidden = walk.validating && !module.parent && !checkedEarly;
  const written = hidden ? unknown : (given?.value ?? writtenValue(node, evalContext, work));
  const value = written && finalValue(variable, written, setAt, evalContext, work);
  if (!value) return;
  const isSet =
    variable.deprecated &&
    (argument || given) &&
    (written.kind !== "null" || evalContext.host.release.does("ownDeprecations"));
  if (isSet && !walk.validating) walk.report([deprecatedVariable(node, evalContext.host.release)]);
  const marks = (["sensitive", "ephemeral"] as const).filter((mark) => variable[mark]);
  // A variable's own rules see its value even during validation. Nothing else does.
  module.values.set(address, withMarks(value, marks));
  checkRules(node, setAt, evalContext);
  module.values.set(address, withMarks(walk.validating ? unknown : value, marks));
}

function checkRules({ variable, argument }: VariableNode, setAt: Range | undefined, evalContext: EvalContext): void {
  if (variable.validations.length === 0) return;
  const atValue = evalContext.host.release.does("validationAtValue");
  const range = (argument || atValue ? setAt : undefined) ?? variable.range;
  // A module's variable that is left to its default is set nowhere, and Terraform then has no place to show.
  const placeLost = atValue && evalContext.module.parent && !argument;
  holds(variable.validations, { ...VALIDATION, range, placeLost }, evalContext);
}

function writtenValue(node: VariableNode, evalContext: EvalContext, work: Work<PlanEvent>): Value | undefined {
  const { walk, module, instance } = evalContext;
  const { variable, argument } = node;
  if (argument) {
    const repetition = walk.validating ? { ...ANY_REPETITION, ...module.repetition } : module.repetition;
    return new EvalContext(walk, module.parent!, instance, { repetition }).evaluate(argument.value, work);
  }
  if (variable.default) return defaultOf(variable, evalContext, work);
  const { name, type, range } = variable;
  const text = `${instance} has no value, so a stand-in is used.`;
  return walk.standIns.value({ id: instance, text, range, name, type, shape: walk.project.usage.of(node) });
}

function defaultOf(variable: Variable, { host, instance }: EvalContext, work: Work<PlanEvent>): Value {
  return evaluateExpression(variable.default!, constantScope(host, instance), work).value;
}

function finalValue(
  variable: Variable,
  written: Value,
  setAt: Range | undefined,
  evalContext: EvalContext,
  work: Work<PlanEvent>,
): Value | undefined {
  const { name, type, typeDefaults, nullable, ephemeral, sensitive } = variable;
  const { walk, host, module, instance } = evalContext;
  const { release } = host;
  const refuse = (
    title: string,
    detail: string,
    range = setAt ?? variable.range,
    problem?: Problem,
  ): Value | undefined =>
    walk.refuse(title, detail, range, written, problem)
      ? withMarks(unknownValue(withoutOptional(type)), deepMarks(written))
      : undefined;

  const fallsBack = written.kind === "null" && !nullable;
  if (fallsBack && !variable.default) {
    return refuse("Required variable not set", `"${name}" is not nullable and has no default, so it cannot be null.`);
  }
  const chosen = fallsBack ? defaultOf(variable, evalContext, work) : written;
  const filled = withTypeDefaults(chosen, typeDefaults, constantScope(host, instance), untraced(work));
  const result = setArgument(filled, type, release, work);
  if (!result.ok) {
    const title = module.parent ? release.does("variableErrors") : "Invalid value for input variable";
    const range = sensitive || release.does("variableErrorsAtDeclaration") ? variable.range : undefined;
    return refuse(title, `This value does not fit the type of ${instance}: ${result.message}.`, range, {
      code: "variable-type",
      name: instance,
      ...(!sensitive && misfitOf(filled, result)),
    });
  }
  if (ephemeral || !holdsMark(result.value, "ephemeral")) return result.value;
  const title = release.does("ownEphemeralErrors")
    ? "Variable does not allow ephemeral value"
    : "Ephemeral value not allowed";
  return refuse(title, `${instance} is given an ephemeral value, so it must be declared with ephemeral = true.`);
}
