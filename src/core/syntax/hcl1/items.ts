import type { Block, Body, Expression, ObjectConstructor, ObjectItem } from "../tree.ts";

/**
 * HCL 1 makes no difference between `a { }` and `a = { }`, and `a "b" { }` is `a = { b = { } }`. This is a body in
 * that one form, with its items in source order and repeated names kept.
 */
export function bodyAsObject(body: Body): ObjectConstructor {
  const attributes = body.attributes.map(({ name, nameRange, computedName, value }): ObjectItem => {
    return { key: computedName ?? { kind: "string", value: name, range: nameRange }, value };
  });
  const items = [...attributes, ...body.blocks.map(blockAsItem)].sort((a, b) => a.key.range.start - b.key.range.start);
  return { kind: "object", items, range: body.range };
}

export function asExpression(source: Body | Expression): Expression {
  return "kind" in source ? source : bodyAsObject(source);
}

function blockAsItem({ type, typeRange, labels, labelRanges, body, range }: Block): ObjectItem {
  const value = labels.reduceRight<Expression>(
    (inner, label, index) => ({
      kind: "object",
      items: [{ key: { kind: "string", value: label, range: labelRanges[index]! }, value: inner }],
      range,
    }),
    { ...bodyAsObject(body), range },
  );
  return { key: { kind: "string", value: type, range: typeRange }, value };
}

/** A string as it is written, for the places that are not interpolated. */
export function writtenText(expression: Expression): string | undefined {
  return expression.unquoted?.text ?? (expression.kind === "string" ? expression.value : undefined);
}
