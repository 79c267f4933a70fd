import { PRECEDENCE } from "../precedence.ts";
import type { BinaryOperator, Expression } from "../tree.ts";
import { parseCall, parseObject, parseParentheses, parseTuple } from "./brackets.ts";
import type { Cursor } from "./cursor.ts";
import { numberLiteral, parsePostfix } from "./postfix.ts";
import { parseQuoted } from "./template.ts";
import type { Token } from "./token.ts";

export function parseExpression(cursor: Cursor): Expression {
  const outer = cursor.depth.enter();
  const expression = parseConditional(cursor);
  cursor.depth.leave(outer);
  return expression;
}

/** `binary (? expression : expression)?` */
function parseConditional(cursor: Cursor): Expression {
  const before = cursor.mistakes;
  const condition = parseBinary(cursor, 1);
  if (cursor.derailedSince(before) || !cursor.take("?")) return condition;
  const whenTrue = parseExpression(cursor);
  if (cursor.derailedSince(before)) return cursor.invalid(condition.range);
  if (!cursor.take(":")) {
    const detail = "A conditional has three parts: condition ? a : b. To spread it over lines, put it in parentheses.";
    cursor.report("Missing false expression in conditional", detail, cursor.peek());
    return cursor.invalid(condition.range);
  }
  const whenFalse = parseExpression(cursor);
  return { kind: "conditional", condition, whenTrue, whenFalse, range: cursor.rangeFrom(condition.range) };
}

/** `operand (operator operand)*`, taking only the operators of at least this precedence. */
function parseBinary(cursor: Cursor, least: number): Expression {
  const before = cursor.mistakes;
  let left = parseOperand(cursor);
  while (!cursor.derailedSince(before)) {
    const precedence = PRECEDENCE.get(cursor.peek().kind) ?? 0;
    if (precedence < least) break;
    const operator = cursor.read().kind as BinaryOperator;
    const right = parseBinary(cursor, precedence + 1);
    cursor.depth.link();
    left = { kind: "binary", operator, left, right, range: cursor.rangeFrom(left.range) };
  }
  return left;
}

function parseOperand(cursor: Cursor): Expression {
  return parsePostfix(cursor, parseTerm(cursor), parseExpression);
}

function parseTerm(cursor: Cursor): Expression {
  const { kind } = cursor.peek();
  if (kind === "name") return parseName(cursor, cursor.read());
  if (kind === "quote" || kind === "heredoc") return parseQuoted(cursor, cursor.read(), parseExpression);
  if (kind === "number") return numberLiteral(cursor, cursor.read());
  if (kind === "[") return parseTuple(cursor, cursor.read(), parseExpression);
  if (kind === "{") return parseObject(cursor, cursor.read(), parseExpression);
  if (kind === "(") return parseParentheses(cursor, cursor.read(), parseExpression);
  if (kind === "-" || kind === "!") return parseUnary(cursor, kind);
  return missingTerm(cursor);
}

function missingTerm(cursor: Cursor): Expression {
  const found = cursor.peek();
  const detail =
    found.kind === "<"
      ? "If this starts a heredoc, nothing may follow its marker on the line, not even a space."
      : "A value should start here.";
  if (cursor.endsEarly())
    cursor.reportUnlessLost("Missing expression", "The file ends where a value should be.", found);
  else cursor.reportUnlessLost("Invalid expression", detail, found);
  cursor.lost = true;
  return { kind: "invalid", diagnostics: [], range: cursor.range(found) };
}

function parseUnary(cursor: Cursor, operator: "-" | "!"): Expression {
  const sign = cursor.read();
  const outer = cursor.depth.enter();
  const operand = parseOperand(cursor);
  cursor.depth.leave(outer);
  return { kind: "unary", operator, operand, range: cursor.rangeFrom(sign) };
}

function parseName(cursor: Cursor, token: Token): Expression {
  if (cursor.at("(") || (cursor.at("::") && cursor.grammar.namespaces))
    return parseCall(cursor, token, parseExpression);
  const name = cursor.textOf(token);
  const range = cursor.range(token);
  if (name === "null") return { kind: "null", range };
  if (name === "true" || name === "false") return { kind: "bool", value: name === "true", range };
  return { kind: "traversal", root: name, rootRange: range, steps: [], range };
}
