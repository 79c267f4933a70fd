import type { PathStep } from "../base/index.ts";
import { NEWEST_GRAMMAR } from "./native/cursor.ts";
import { parseNativeExpression } from "./native/parse.ts";
import type { Expression, Step, Traversal } from "./tree.ts";

/** For places that read syntax, not a value: JSON writes a reference, a keyword or a type as a string of code. */
export function asCode(expression: Expression): Expression {
  const { jsonText: text, range } = expression;
  if (text === undefined) return expression;
  const { tree, diagnostics } = parseNativeExpression(
    { file: range.file, text, offset: range.start + 1 },
    NEWEST_GRAMMAR,
  );
  return diagnostics.length > 0 ? expression : tree;
}

/** For places that have no scope, such as a variable's default: there, JSON strings are not templates. */
export function asLiteral(expression: Expression): Expression {
  const { jsonText, range } = expression;
  if (jsonText !== undefined) return { kind: "string", value: jsonText, range };
  if (!range.file.endsWith(".json")) return expression;
  if (expression.kind === "tuple") return { ...expression, items: expression.items.map(asLiteral) };
  if (expression.kind !== "object") return expression;
  const items = expression.items.map(({ key, value }) => ({ key: asLiteral(key), value: asLiteral(value) }));
  return { ...expression, items };
}

/** The expression as a name with constant steps, if it is one. `null`, `true` and `false` count as names. */
export function staticTraversal(expression: Expression): Traversal | undefined {
  const code = asCode(expression);
  if (code.kind === "traversal") return code;
  if (code.kind === "relative") {
    const word = staticTraversal(code.source);
    return word && { ...word, steps: code.steps, range: code.range };
  }
  if (code.kind === "invalid") return code.traversal;
  const root = code.kind === "null" ? "null" : code.kind === "bool" ? String(code.value) : undefined;
  const word = code.kind === "string" && code.bare ? code.value : root;
  return word ? { kind: "traversal", root: word, rootRange: code.range, steps: [], range: code.range } : undefined;
}

/** The expression as one bare word, if it is one. */
export function keywordOf(expression: Expression): string | undefined {
  const traversal = staticTraversal(expression);
  return traversal?.steps.length === 0 ? traversal.root : undefined;
}

/** The name, key or index that a step of a traversal asks for. No value has the one given for `[true]` or `[null]`. */
export function keyOf(step: Step): PathStep {
  if (step.kind === "attribute") return step.name;
  return step.key.kind === "string" ? step.key.value : step.key.kind === "number" ? Number(step.key.text) : Number.NaN;
}
