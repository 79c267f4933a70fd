import { at, error, untraced, warning, type Diagnostic, type Range, type Work } from "../../../base/index.ts";
import { suggestion, type Configuration, type Variable } from "../../../config/index.ts";
import { constantScope, evaluateExpression } from "../../../evaluate/index.ts";
import type { Host } from "../../../functions/index.ts";
import { parseExpression } from "../../../syntax/index.ts";
import { isPrimitiveType, stringValue, type Value } from "../../../values/index.ts";
import type { PlanEvent } from "../events.ts";
import type { PlanInput } from "../input.ts";

/** A root variable's value from outside the configuration, not yet converted to its type. */
export interface GivenValue {
  readonly value: Value;
  /** Its place in a tfvars file. */
  readonly range?: Range;
}

/** What is given from outside the configuration, besides tfvars. */
export type Inputs = Host & Pick<PlanInput, "variables" | "options" | "missingVariables">;

/** Gathers the values of the root module's variables. Terraform does this before it validates. */
export function readGivenValues(
  { root, variableValues }: Configuration,
  input: Inputs,
  work: Work<PlanEvent>,
): { given: Map<string, GivenValue>; diagnostics: Diagnostic[] } {
  const { variables } = root.module;
  const given = new Map<string, GivenValue>();
  const diagnostics: Diagnostic[] = [];
  const undeclared = (name: string): string =>
    `The root module declares no variable named "${name}".${suggestion(name, variables.keys())}`;

  // Terraform passes over a stray value that it cannot evaluate, and names only two of the others.
  const strays = [...variableValues.values()].filter(
    ({ name, value }) =>
      !variables.has(name) && evaluateExpression(value, constantScope(input), untraced(work)).diagnostics.length === 0,
  );
  for (const { name, nameRange } of strays.slice(0, 2))
    diagnostics.push(warning("Value for undeclared variable", undeclared(name), nameRange));
  if (strays.length > 2) {
    const names = strays.slice(2).map(({ name }) => name);
    diagnostics.push(warning("Values for undeclared variables", `These are not declared either: ${names.join(", ")}.`));
  }
  for (const name of input.variables.keys()) {
    if (!variables.has(name)) diagnostics.push(error("Value for undeclared variable", undeclared(name)));
  }
  for (const variable of variables.values()) {
    const value = givenValue(variable, variableValues, input, work, diagnostics);
    if (value) given.set(variable.name, value);
  }
  // `terraform init` needs the const variables, so it stops at those before the others are looked at.
  const missedByInit = diagnostics.filter(({ range }) =>
    [...variables.values()].some((one) => one.constant && one.range === range),
  );
  return { given, diagnostics: missedByInit.length > 0 ? missedByInit : diagnostics };
}

/** `-var` wins over tfvars files, and those over the environment. Mistakes are added to `diagnostics`. */
export function givenValue(
  variable: Variable,
  variableValues: Configuration["variableValues"],
  input: Inputs,
  work: Work<PlanEvent>,
  diagnostics: Diagnostic[],
): GivenValue | undefined {
  const { name, range } = variable;
  const expression = variableValues.get(name)?.value;
  const text = givenText(name, expression !== undefined, input);
  if (text !== undefined) return { value: readFlag(variable, text, input, work, diagnostics) };
  if (expression) {
    const address = `var.${name}`;
    const here = at(work, { address, range: expression.range });
    const result = evaluateExpression(expression, constantScope(input, address), here);
    diagnostics.push(...result.diagnostics);
    return { value: result.value, range: expression.range };
  }
  if (!variable.default && input.missingVariables === "error") {
    const detail = `"${name}" has no default. Give it a value in terraform.tfvars, or a default.`;
    diagnostics.push(error("No value for required variable", detail, range));
  }
  return undefined;
}

/** The text that `-var` gives, or else `TF_VAR_name` if no tfvars file sets the variable. */
export function givenText(name: string, isInFile: boolean, { variables, options }: Inputs): string | undefined {
  const { environment = {} } = options;
  return variables.get(name) ?? (!isInFile && Object.hasOwn(environment, name) ? environment[name] : undefined);
}

/** The text is the value itself, unless the variable asks for more than a primitive. */
function readFlag(
  { name, type, typeRange }: Variable,
  text: string,
  input: Host,
  work: Work,
  diagnostics: Diagnostic[],
): Value {
  const instance = `var.${name}`;
  if (!typeRange || isPrimitiveType(type)) return stringValue(text, { source: "configuration", instance });
  const parsed = parseExpression(`<value for ${instance}>`, text, input.release);
  const result = evaluateExpression(parsed.tree, constantScope(input, instance), untraced(work));
  diagnostics.push(...(parsed.diagnostics.length > 0 ? parsed : result).diagnostics);
  return result.value;
}
