import type { Path, Range } from "../../base/index.ts";
import type { Body, Expression } from "../../syntax/index.ts";

/**
 * Where Terraform reports a provider's complaint about a path: at the argument's value, or else at the start of the
 * deepest block that it can follow. It looks at the text alone, so it cannot follow a path into a dynamic block.
 */
export function placeOf(body: Body, path: Path, isNested: boolean = false): Range {
  const [name, next] = path;
  const blocks = body.blocks.filter(({ type }) => type === name);
  if (blocks.length === 0) {
    const argument = body.attributes.find((attribute) => attribute.name === name);
    return argument ? partOf(argument.value, path.slice(1)).range : body.missingRange;
  }
  const keyed =
    typeof next === "number" ? blocks[next] : blocks.find(({ labels }) => next !== undefined && labels[0] === next);
  if (keyed) return placeOf(keyed.body, path.slice(2), true);
  // Terraform follows a path into the only block of a type, unless the path has just that one step.
  const enters = blocks.length === 1 && (typeof next === "string" || (isNested && next === undefined));
  return enters ? placeOf(blocks[0]!.body, path.slice(1), true) : body.missingRange;
}

function partOf(expression: Expression, [step, ...rest]: Path): Expression {
  const part =
    expression.kind === "tuple" && typeof step === "number"
      ? expression.items[step]
      : expression.kind === "object"
        ? expression.items.find(({ key }) => key.kind === "string" && key.value === step)?.value
        : undefined;
  return part ? partOf(part, rest) : expression;
}
