import type { Body, Expression, Traversal } from "./tree.ts";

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
      return expression.items.flatMap(({ key, value }) => [key, value]);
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

/** The second argument of `convert` is a type. */
const TYPE_WORDS = ["string", "number", "bool", "any"];

function collectTraversals(expression: Expression, bound: readonly (string | undefined)[], found: Traversal[]): void {
  if (expression.kind === "traversal") {
    if (!bound.includes(expression.root)) found.push(expression);
  } else if (expression.kind === "call" && /^(?:core::)?convert$/.test(expression.name)) {
    for (const [index, child] of expression.args.entries())
      collectTraversals(child, index === 1 ? [...bound, ...TYPE_WORDS] : bound, found);
  } else if (expression.kind === "for") {
    const inner = [...bound, expression.keyName, expression.valueName];
    for (const child of childrenOf(expression)) {
      collectTraversals(child, child === expression.collection ? bound : inner, found);
    }
  } else if (expression.kind === "object") {
    for (const { key, value } of expression.items) {
      collectTraversals(key, bound, found);
      collectTraversals(value, bound, found);
    }
  } else {
    for (const child of childrenOf(expression)) collectTraversals(child, bound, found);
  }
}
