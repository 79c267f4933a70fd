import type { Range } from "../base/index.ts";
import { parseConstraints } from "../releases/index.ts";
import { asCode, asLiteral, childrenOf, isIdentifier, staticTraversal, traversalsIn } from "../syntax/index.ts";
import type { Block, Expression, Traversal } from "../syntax/index.ts";
import type { Loading } from "./loading.ts";
import type { VersionRequirement } from "./module.ts";

const TOO_EARLY = "Terraform reads this before it evaluates anything, so it must be written out.";

/** Reports each reference and call in an expression that is read without a scope, and says whether there was none. */
export function checkConstant(loading: Loading, expression: Expression): boolean {
  const before = loading.diagnostics.length;
  const free = new Set(traversalsIn(expression));
  const visit = (part: Expression): void => {
    if (part.kind === "call") loading.error("Function calls not allowed", TOO_EARLY, part.range);
    else if (part.kind === "invalid") loading.add(part.diagnostics);
    else if (part.kind !== "traversal") childrenOf(part).forEach(visit);
    else if (free.has(part)) loading.error("Variables not allowed", TOO_EARLY, part.rootRange);
  };
  visit(expression);
  return loading.diagnostics.length === before;
}

/** The text of a literal string, number or bool. */
export function literalText(expression: Expression): string | undefined {
  if (expression.jsonText !== undefined) return expression.jsonText;
  if (expression.kind === "wrap" || expression.kind === "parentheses") return literalText(expression.inner);
  if (expression.kind === "string" || expression.kind === "bool") return String(expression.value);
  if (expression.kind !== "template") return expression.kind === "number" ? expression.text : undefined;
  const parts = expression.parts.map(literalText);
  return parts.includes(undefined) ? undefined : parts.join("");
}

export function constantString(loading: Loading, expression: Expression | undefined): string | undefined {
  if (!expression) return undefined;
  const text = literalText(expression);
  if (text !== undefined) return text;
  const isData = ["null", "tuple", "object", "invalid"].includes(expression.kind);
  if (checkConstant(loading, asLiteral(expression)) && !isData) {
    return loading.unsupported("a calculation in a setting that is usually written out", expression.range);
  }
  return loading.error("Unsuitable value type", "This must be one plain value, written out.", expression.range);
}

export function constantBool(loading: Loading, expression: Expression | undefined): boolean | undefined {
  const text = constantString(loading, expression);
  if (!expression || text === undefined) return undefined;
  if (expression.kind !== "number" && ["true", "false", "1", "0"].includes(text))
    return text === "true" || text === "1";
  return loading.error("Unsuitable value type", "This must be true or false.", expression.range);
}

export function versionRequirement(loading: Loading, value: Expression, range: Range): VersionRequirement | undefined {
  if (value.kind === "null" || value.kind === "invalid" || !checkConstant(loading, asLiteral(value))) return undefined;
  const checked = checkedConstraint(loading, literalText(value) ?? "", value.range);
  return checked && { ...checked, range };
}

export function checkedConstraint(loading: Loading, constraint: string, range: Range): VersionRequirement | undefined {
  if (parseConstraints(constraint)) return { constraint, range };
  return loading.error("Invalid version constraint", 'Write a string such as ">= 1.2, < 2.0" or "~> 5.0".', range);
}

/** The items of a list whose brackets must be written out. */
export function staticList(loading: Loading, expression: Expression | undefined): readonly Expression[] {
  if (expression?.kind === "tuple") return expression.items;
  if (expression)
    loading.error("Invalid expression", "This must be a list written out in square brackets.", expression.range);
  return [];
}

/** Reads `"aws.west"` as `aws.west`, as configurations for Terraform 0.11 wrote it. */
export function unquoted(loading: Loading, expression: Expression, what: "references" | "keywords"): Expression {
  if (expression.kind !== "string" || expression.bare || expression.jsonText !== undefined) return expression;
  loading.warn(`Quoted ${what} are deprecated`, "Leave out the quotes, which Terraform 0.11 needed.", expression.range);
  return asCode({ ...expression, jsonText: expression.value });
}

/** A name with constant steps, where no value is computed. */
export function requireTraversal(loading: Loading, expression: Expression): Traversal | undefined {
  const detail = "This must be a plain reference, with no calculation, quotes or ${ } around it.";
  return staticTraversal(expression) ?? loading.error("Invalid expression", detail, expression.range);
}

export function checkLabel(loading: Loading, block: Block, index: number, title: string): string {
  const name = block.labels[index]!;
  const detail =
    "A name starts with a letter or an underscore, and holds only letters, digits, underscores and dashes.";
  if (!isIdentifier(name)) loading.error(title, detail, block.labelRanges[index]);
  return name;
}
