import type { Diagnostic, Range } from "../../base/index.ts";
import { suggestion } from "../../config/index.ts";
import {
  callFunction,
  findFunction,
  functionNames,
  parameterAt,
  Refusal,
  type Builtin,
} from "../../functions/index.ts";
import { manifestOf, providerName, withoutPublicHost } from "../../releases/index.ts";
import type { Call, Expression } from "../../syntax/index.ts";
import { deepMarksOf, isSequence, unknownValue, withMarks, type Value } from "../../values/index.ts";
import { reportCall, reportRefusal, type Argument } from "./call-events.ts";
import type { Evaluator } from "./evaluator.ts";
import { givenAs, misfitOf } from "./misfit.ts";
import { callInside, renderTemplate } from "./render-template.ts";
import { constantScope } from "./scope.ts";
import { SPECIAL_FORMS, type Operand } from "./special-forms.ts";
import { startOf } from "./start.ts";

export function evaluateCall(call: Call, evaluator: Evaluator): Value {
  const { scope, run } = evaluator;
  if (scope.constant) {
    return evaluator.fail("Function calls not allowed", "Only a fixed value can stand here.", call.range);
  }
  const isPlain = !call.name.includes("::");
  const name = isPlain ? call.name : call.name.replace(/^core::/, "");
  const provider = isPlain ? undefined : /^provider::(.+)::/.exec(name)?.[1];
  const source = provider && scope.providers?.get(provider)?.source?.toLowerCase();
  const known = source && providerName(withoutPublicHost(source));
  const ownName = known ? name.replace(/::.+::/, `::${manifestOf(known)?.name ?? known}::`) : name;
  const builtin = provider && scope.providers?.has(provider) === false ? undefined : findFunction(ownName, scope.host);
  if (!builtin) return unknownFunction(call, provider, evaluator);

  const errorsBefore = run.errors.length;
  const operands = expandedOperands(call, evaluator);
  if (!Array.isArray(operands)) return operands;
  if (!hasRightCount(call, builtin, operands, evaluator)) return unknownValue();
  const forbidden = callInside(run.template?.by, name, evaluator);
  if (forbidden) return evaluator.fail("Error in function call", forbidden, startOf(call));
  const special = SPECIAL_FORMS.get(name)?.(call, operands, evaluator);
  if (special) return special;

  const args = operands.map((operand, index) => argumentFor(call, builtin, operand, index, evaluator));
  return run.errors.length > errorsBefore ? unknownValue() : invoke(call, name, builtin, args, evaluator);
}

function unknownFunction({ name, nameRange }: Call, provider: string | undefined, evaluator: Evaluator): Value {
  const { product, version } = evaluator.release;
  if (provider) {
    const declared = evaluator.scope.providers?.has(provider) ?? true;
    const detail = declared
      ? `The provider "${provider}" has no such function.`
      : `To call a provider's functions, list "${provider}" in this module's required_providers.`;
    return evaluator.fail("Unknown provider function", detail, nameRange);
  }
  const hint = suggestion(name, functionNames(evaluator.release));
  return evaluator.fail(
    "Call to unknown function",
    `${product} ${version} has no function "${name}".${hint}`,
    nameRange,
    undefined,
    { code: "unknown-function", name },
  );
}

/** Gives the call's value instead, if the last argument cannot be expanded. */
function expandedOperands({ args, expandFinal, range }: Call, evaluator: Evaluator): Operand[] | Value {
  const written = args.map(writtenOperand);
  const expression = expandFinal && args.at(-1);
  if (!expression) return written;
  const { value, diagnostics } = evaluator.attempt(expression);
  evaluator.report(diagnostics);
  if (diagnostics.length > 0) return unknownValue();
  if (isSequence(value)) {
    return [
      ...written.slice(0, -1),
      ...value.items.map((item) => ({ expression, value: withMarks(item, value.marks) })),
    ];
  }
  if (value.kind === "unknown" && ["dynamic", "list", "set", "tuple"].includes(value.type.kind)) {
    return evaluator.made(unknownValue(), range, [value]);
  }
  const detail = "Only a list, set or tuple that is not null can be followed by ... to make arguments of its elements.";
  return evaluator.fail("Invalid expanding argument value", detail, expression.range, value.marks, {
    code: "operand-type",
    by: "...",
    wanted: "list",
    ...givenAs(value),
  });
}

function writtenOperand(expression: Expression): Operand {
  return { expression, value: undefined };
}

function hasRightCount(
  call: Call,
  { params, rest }: Builtin,
  operands: readonly Operand[],
  evaluator: Evaluator,
): boolean {
  const missing = params[operands.length];
  const extra = rest ? undefined : operands[params.length];
  if (!missing && !extra) return true;
  const takes = `${call.name} takes ${rest ? "at least " : ""}${params.length} argument${params.length === 1 ? "" : "s"}`;
  const marks = call.expandFinal ? operands.at(-1)?.value?.marks : undefined;
  const problem = { code: "argument-count", by: call.name } as const;
  if (extra) evaluator.fail("Too many function arguments", `${takes}.`, placeOf(extra), marks, problem);
  else
    evaluator.fail(
      "Not enough function arguments",
      `${takes}, and "${missing?.name}" is missing.`,
      call.closeRange,
      marks,
      problem,
    );
  return false;
}

/** Each fails if its first argument lacks its second. */
const SEEKS = new Set(["index", "lookup"]);

/** Where an error about an argument points. */
function placeOf({ expression, value }: Operand): Range {
  return value ? expression.range : startOf(expression);
}

function argumentFor(call: Call, builtin: Builtin, operand: Operand, index: number, evaluator: Evaluator): Argument {
  const given = operand.value ?? evaluator.value(operand.expression);
  const { name, type } = parameterAt(builtin, index)!;
  const converted = evaluator.convert(given, type);
  if (!converted.ok) {
    const detail = `${call.name} cannot take this as "${name}": ${converted.message}.`;
    evaluator.fail("Invalid function argument", detail, placeOf(operand), deepMarksOf([given]), {
      code: "function-refused",
      by: call.name,
      name,
      position: index,
      ...misfitOf(given, converted),
    });
  }
  return { range: operand.expression.range, operand, given, value: converted.ok ? converted.value : given };
}

function invoke(call: Call, name: string, builtin: Builtin, args: readonly Argument[], evaluator: Evaluator): Value {
  const { scope, work } = evaluator;
  const values = args.map(({ value }) => value);
  const outcome = callFunction(builtin, values, {
    host: scope.host,
    work,
    origin: evaluator.origin(call.range),
    render: (template, variables) => renderTemplate(template, variables, name, evaluator),
    constant(expression) {
      const { value, diagnostics } = evaluator.aside(constantScope(scope.host, scope.instance)).attempt(expression);
      return diagnostics.length > 0 ? undefined : value;
    },
  });
  if (outcome instanceof Refusal) {
    reportRefusal(call, name, args, work);
    return refuse(call, builtin, outcome, args, evaluator);
  }
  const result = evaluator.made(outcome, call.range, values);
  if (work.trace) reportCall(call, name, args, result, work);
  return result;
}

function refuse(
  call: Call,
  builtin: Builtin,
  refusal: Refusal,
  args: readonly Argument[],
  evaluator: Evaluator,
): Value {
  const { message, argument } = refusal;
  if (refusal.unsupported) {
    const diagnostic: Diagnostic = { severity: "error", title: "Not simulated", detail: message, range: call.range };
    evaluator.run.firm.push({ ...diagnostic, unsupported: true });
    return unknownValue();
  }
  const marks = deepMarksOf(args.map(({ value }) => value));
  const reason = marks?.includes("sensitive") ? message.replaceAll(/"(?:\\.|[^"\\])*"/g, "(sensitive value)") : message;
  const parameter = argument === undefined ? undefined : parameterAt(builtin, argument);
  const blamed = argument === undefined ? undefined : args[argument];
  const sought = SEEKS.has(call.name) && !marks?.includes("sensitive") ? args[1]?.value : undefined;
  const problem = {
    code: "function-refused",
    ...(sought?.kind === "string" && { key: sought.value }),
    by: call.name,
    name: parameter?.name,
    position: argument,
    reason,
    origin: blamed?.given.origin?.range,
  } as const;
  if (!parameter)
    return evaluator.fail("Error in function call", `${call.name} failed: ${reason}.`, startOf(call), marks, problem);
  const detail = `${call.name} cannot take this as "${parameter.name}": ${reason}.`;
  return evaluator.fail(
    "Invalid function argument",
    detail,
    blamed ? placeOf(blamed.operand) : call.range,
    marks,
    problem,
  );
}
