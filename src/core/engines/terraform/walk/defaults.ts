import { error, untraced, type Diagnostic, type Work } from "../../../base/index.ts";
import type { Variable } from "../../../config/index.ts";
import { constantScope, evaluateExpression, withTypeDefaults, type Scope } from "../../../evaluate/index.ts";
import { convert } from "../../../values/index.ts";
import type { ModuleNode } from "../graph/node.ts";
import type { PlanInput } from "../input.ts";

/** Holds each variable's default against its type, which Terraform does while it loads the configuration. */
export function checkDefaults(modules: readonly ModuleNode[], input: PlanInput, work: Work): Diagnostic[] {
  const variables = new Set(modules.flatMap(({ module }) => [...module.variables.values()]));
  return [...variables].flatMap((variable) => checkDefault(variable, constantScope(input), untraced(work)));
}

function checkDefault(variable: Variable, scope: Scope, work: Work<unknown>): readonly Diagnostic[] {
  const { name, default: expression, type, typeDefaults, nullable } = variable;
  if (!expression) return [];
  const { value, diagnostics } = evaluateExpression(expression, scope, work);
  if (diagnostics.length > 0) return diagnostics;
  const result = convert(withTypeDefaults(value, typeDefaults, scope, work), type, work);
  if (result.ok && (nullable || value.kind !== "null")) return [];
  const problem = result.ok ? "it is null, and nullable is false" : result.message;
  return [
    error(
      "Invalid default value for variable",
      `The default does not fit "${name}": ${problem}.`,
      expression.range,
      result.ok ? undefined : { code: "variable-type" },
    ),
  ];
}
