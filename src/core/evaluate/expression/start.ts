import { spanning, type Range } from "../../base/index.ts";
import type { Expression } from "../../syntax/index.ts";

/** The short stretch by which Terraform points at an argument: an opening bracket, or the first operand. */
export function startOf(expression: Expression): Range {
  const first = (range: Range): Range => ({ ...range, end: range.start + 1 });
  switch (expression.kind) {
    case "call":
      return spanning(expression.nameRange, expression.openRange);
    case "tuple":
    case "object":
    case "for":
    case "unary":
      return first(expression.range);
    case "index":
      return first(expression.bracketRange);
    case "splat":
      return expression.markerRange;
    case "parentheses":
      return startOf(expression.inner);
    case "binary":
      return startOf(expression.left);
    case "conditional":
      return startOf(expression.condition);
    case "template": {
      const [part] = expression.parts;
      if (!part) return expression.range;
      // Plain text follows the opening quote at once, and has no quotes of its own.
      return part.kind === "string" && part.range.start - expression.range.start <= 1 ? part.range : startOf(part);
    }
    case "string": {
      const { start, end } = expression.range;
      if (expression.value === "") return { ...expression.range, start: end };
      return { ...expression.range, start: start + 1, end: end - 1 };
    }
    default:
      return expression.range;
  }
}
