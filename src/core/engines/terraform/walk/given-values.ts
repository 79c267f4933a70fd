import { at, error, untraced, warning, type Diagnostic, type Range, type Work } from "../../../base/index.ts";
import { suggestion, type Configuration, type Variable } from "../../../config/index.ts";
import { constantScope, evaluateExpression } from "../../../evaluate/index.ts";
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

/** Gathers tfvars and `-var`, which wins. Terraform does this before it validates. */
export function readGivenValues(
  configuration: Configuration,
  input: PlanInput,
  work: Work<PlanEvent>,
): { given: Map<string, GivenValue>; diagnostics: Diagnostic[] } {
  const { variables } = configuration.root.module;
  const given = new Map<string, GivenValue>();
  const diagnostics: Diagnostic[] = [];
  const undeclared = (name: string): string =>
    `The root module declares no variable named "${name}".${suggestion(name, variables.keys())}`;

  for (const [name, { value: expression, nameRange }] of configuration.variableValues) {
    if (!variables.has(name)) diagnostics.push(warning("Value for undeclared variable", undeclared(name), nameRange));
    const address = `var.${name}`;
    const result = evaluateExpression(
      expression,
      constantScope(input, address),
      at(work, { address, range: expression.range }),
    );
    diagnostics.push(...result.diagnostics);
    given.set(name, { value: result.value, range: expression.range });
  }
  for (const [name, text] of input.variables) {
    const variable = variables.get(name);
    if (variable) given.set(name, { value: readFlag(variable, text, input, work, diagnostics) });
    else diagnostics.push(error("Value for undeclared variable", undeclared(name)));
  }
  for (const { name, range, default: fallback } of variables.values()) {
    if (fallback || given.has(name) || input.missingVariables === "stand-in") continue;
    diagnostics.push(
      error(
        "No value for required variable",
        `"${name}" has no default. Give it a value in terraform.tfvars, or a default.`,
        range,
      ),
    );
  }
  return { given, diagnostics };
}

/** The text is the value itself, unless the variable asks for more than a primitive. */
function readFlag(
  { name, type, typeRange }: Variable,
  text: string,
  input: PlanInput,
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
