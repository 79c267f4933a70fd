import type { Body, Expression, ObjectItem, Traversal } from "./tree.ts";

/** The expressions directly inside one, in source order. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "template":
      return expression.parts;
    case "wrap":
    case "parentheses":
      return [expression.inner];
    case "join":
      return [expression.tuple];
    case "tuple":
      return expression.items;
    case "object":
      return keysAndValues(expression.items);
    case "relative":
      return [expression.source];
    case "index":
      return [expression.collection, expression.key];
    case "splat":
      return [expression.source, expression.each];
    case "call":
      return expression.args;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter((part) => !!part);
    case "null":
    case "bool":
    case "number":
    case "string":
    case "traversal":
    case "item":
    case "invalid":
      return NONE;
  }
}

function keysAndValues(items: readonly ObjectItem[]): Expression[] {
  const children: Expression[] = [];
  for (const { key, value } of items) children.push(key, value);
  return children;
}

const NONE: readonly never[] = [];

/** Visits an expression and everything inside it, parents first. */
export function visitExpression(expression: Expression, visit: (expression: Expression) => void): void {
  visit(expression);
  for (const child of childrenOf(expression)) visitExpression(child, visit);
}

/** Visits every expression of a body and its blocks, parents first. */
export function visitBody(body: Body, visit: (expression: Expression) => void): void {
  for (const attribute of body.attributes) visitExpression(attribute.value, visit);
  for (const block of body.blocks) visitBody(block.body, visit);
}

/** What an expression reads from its scope, in source order. The names that its own `for` clauses bind are left out. */
export function traversalsIn(expression: Expression): Traversal[] {
  const found: Traversal[] = [];
  collectTraversals(expression, NONE, found);
  return found;
}

type BoundNames = readonly (string | undefined)[];

/** The second argument of `convert` is a type. */
const TYPE_WORDS = ["string", "number", "bool", "any"];

function collectTraversals(expression: Expression, bound: BoundNames, found: Traversal[]): void {
  if (expression.kind === "traversal") {
    if (!bound.includes(expression.root)) found.push(expression);
    return;
  }
  const children = childrenOf(expression);
  for (let index = 0; index < children.length; index++)
    collectTraversals(children[index]!, boundIn(expression, index, bound), found);
}

/** The names that are no references in one of the `childrenOf` an expression. */
function boundIn(parent: Expression, index: number, outer: BoundNames): BoundNames {
  if (parent.kind === "for") return index === 0 ? outer : [...outer, parent.keyName, parent.valueName];
  const isType =
    index === 1 && parent.kind === "call" && (parent.name === "convert" || parent.name === "core::convert");
  return isType ? [...outer, ...TYPE_WORDS] : outer;
}
