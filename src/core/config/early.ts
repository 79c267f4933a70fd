import type { Diagnostic } from "../base/index.ts";
import type { Attribute, Expression } from "../syntax/index.ts";
import { checkedConstraint } from "./constants.ts";
import type { Loading } from "./loading.ts";
import type { Module, ModuleCall } from "./module.ts";

/** The module in which an expression stands that `terraform init` must evaluate. */
export interface EarlyScope {
  /** From the root module to that one. */
  readonly lineage: readonly Module[];
  /** The names of the calls between them. */
  readonly path: readonly string[];
  /** What the tfvars files set. */
  readonly variableValues: ReadonlyMap<string, Attribute>;
}

/** What the expression is for, as Terraform's errors name it. */
export type EarlyUse = "module source" | "module version" | "backend" | "const variable";

/**
 * Evaluates a string from variables and locals alone. The evaluator builds on this folder, so it is handed in. There is
 * no text for null, after an error, or where a variable that would get a stand-in is needed.
 */
export type EvaluateEarly = (
  expression: Expression,
  use: EarlyUse,
  scope: EarlyScope,
) => { readonly text?: string; readonly diagnostics: readonly Diagnostic[] };

/** What a call gives to a `const` variable must be known during init, whether or not a source uses it. */
export function checkConstArguments(
  loading: Loading,
  call: ModuleCall,
  child: Module,
  evaluate: EvaluateEarly,
  scope: EarlyScope,
): void {
  for (const { name, value } of call.body.attributes)
    if (child.variables.get(name)?.constant) loading.add(evaluate(value, "const variable", scope).diagnostics);
}

/** The call as if its source and version had been written out. */
export function withComputedSource(
  loading: Loading,
  call: ModuleCall,
  evaluate: EvaluateEarly,
  scope: EarlyScope,
): ModuleCall {
  const { computedSource, computedVersion } = call;
  if (!computedSource && !computedVersion) return call;
  const textOf = (expression: Expression, use: EarlyUse): string | undefined => {
    const { text, diagnostics } = evaluate(expression, use, scope);
    loading.add(diagnostics);
    return text;
  };
  const constraint = computedVersion && textOf(computedVersion, "module version");
  return {
    ...call,
    version: constraint === undefined ? call.version : checkedConstraint(loading, constraint, computedVersion!.range),
    source: computedSource ? (textOf(computedSource, "module source") ?? "") : call.source,
  };
}
