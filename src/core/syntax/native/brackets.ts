import { error } from "../../base/index.ts";
import type { Expression, ObjectItem } from "../tree.ts";
import type { Cursor, ParseExpression } from "./cursor.ts";
import { parseFor } from "./for.ts";
import type { Token } from "./token.ts";

/** `( expression )` */
export function parseParentheses(cursor: Cursor, open: Token, expression: ParseExpression): Expression {
  return cursor.skippingNewlines(true, () => {
    const before = cursor.mistakes;
    const inner = expression(cursor);
    if (cursor.mistakes > before) cursor.skipPast(")");
    else {
      const close = cursor.read();
      if (close.kind !== ")") {
        cursor.report("Unbalanced parentheses", "A closing parenthesis should be here.", close);
        cursor.lost = true;
      }
    }
    return { kind: "parentheses", inner, range: cursor.rangeFrom(open) };
  });
}

/** `[ (expression ,)* expression? ]`, or a `for`. */
export function parseTuple(cursor: Cursor, open: Token, expression: ParseExpression): Expression {
  return cursor.skippingNewlines(true, () => {
    if (cursor.takeWord("for")) return parseFor(cursor, open, expression);
    const items: Expression[] = [];
    while (!cursor.take("]")) {
      const before = cursor.mistakes;
      items.push(expression(cursor));
      if (!cursor.derailedSince(before) && (cursor.take(",") || cursor.at("]"))) continue;
      if (cursor.endsEarly()) reportUnterminated(cursor, "tuple", open);
      else
        cursor.reportUnlessLost("Missing item separator", "A comma or the closing ] should come first.", cursor.peek());
      cursor.skipPast("]");
      break;
    }
    return { kind: "tuple", items, range: cursor.rangeFrom(open) };
  });
}

function reportUnterminated(cursor: Cursor, what: "tuple" | "object", open: Token): void {
  cursor.reportUnlessLost(`Unterminated ${what} constructor expression`, "This bracket is never closed.", open);
}

/** `{ (key (= | :) expression (, | newline))* }`, or a `for`. */
export function parseObject(cursor: Cursor, open: Token, expression: ParseExpression): Expression {
  const loop = cursor.skippingNewlines(true, () => cursor.takeWord("for") && parseFor(cursor, open, expression));
  if (loop) return loop;
  return cursor.skippingNewlines(false, () => {
    const items: ObjectItem[] = [];
    while (!cursor.take("}")) {
      if (cursor.take("newline") || parseObjectItem(cursor, open, items, expression)) continue;
      cursor.skipPast("}");
      break;
    }
    return { kind: "object", items, range: cursor.rangeFrom(open) };
  });
}

/** Adds an item, and says whether the object can go on. */
function parseObjectItem(cursor: Cursor, open: Token, items: ObjectItem[], expression: ParseExpression): boolean {
  const before = cursor.mistakes;
  const key = asKey(cursor, expression(cursor));
  if (cursor.derailedSince(before)) return false;
  if (!cursor.take("=") && !cursor.take(":")) {
    const title = cursor.at("newline") || cursor.at(",") ? "Missing attribute value" : "Missing key/value separator";
    if (cursor.endsEarly()) reportUnterminated(cursor, "object", open);
    else cursor.reportUnlessLost(title, "Each item of an object is written key = value.", cursor.peek());
    return false;
  }
  items.push({ key, value: expression(cursor) });
  if (cursor.derailedSince(before)) return false;
  if (cursor.take("newline") || cursor.take(",") || cursor.at("}")) return true;
  const detail = "The value ends before this, so a comma, a line break or the closing brace should come first.";
  if (cursor.endsEarly()) reportUnterminated(cursor, "object", open);
  else cursor.reportUnlessLost("Missing attribute separator", detail, cursor.peek());
  return false;
}

/** A lone word is the key itself, even `null` or `true`. */
function asKey(cursor: Cursor, key: Expression): Expression {
  const { range } = key;
  if (key.kind === "traversal" && key.steps.length > 0) {
    const detail =
      "To use this reference's value as the key, put it in parentheses. To use its text, put it in quotes.";
    return { kind: "invalid", traversal: key, diagnostics: [error("Ambiguous attribute key", detail, range)], range };
  }
  const isWord = key.kind === "traversal" || key.kind === "null" || key.kind === "bool";
  return isWord ? { kind: "string", value: cursor.textOf(range), bare: true, range } : key;
}

/** `name (:: name)* ( arguments )`, after the first name. */
export function parseCall(cursor: Cursor, first: Token, expression: ParseExpression): Expression {
  let name = cursor.textOf(first);
  while (cursor.take("::")) {
    const part = cursor.read();
    if (part.kind !== "name") return abandonCall(cursor, first, "Missing function name", part);
    name += `::${cursor.textOf(part)}`;
  }
  const nameRange = cursor.rangeFrom(first);
  const open = cursor.read();
  if (open.kind !== "(") return abandonCall(cursor, first, "Missing open parenthesis", open);
  const args: Expression[] = [];
  const expandFinal = cursor.skippingNewlines(true, () => parseArguments(cursor, first, args, expression));
  const closeRange = cursor.range(cursor.previous());
  const range = cursor.rangeFrom(first);
  return { kind: "call", name, args, expandFinal, nameRange, openRange: cursor.range(open), closeRange, range };
}

function abandonCall(cursor: Cursor, first: Token, title: string, found: Token): Expression {
  cursor.report(title, "A provider's function is called as provider::name::function(arguments).", found);
  while (!cursor.take("(") && !cursor.at("end")) cursor.read();
  cursor.skipPast(")");
  return cursor.invalid(first);
}

/** Adds the arguments, reads the closing parenthesis, and says whether `...` came before it. */
function parseArguments(cursor: Cursor, name: Token, args: Expression[], expression: ParseExpression): boolean {
  while (!cursor.take(")")) {
    const before = cursor.mistakes;
    args.push(expression(cursor));
    if (!cursor.derailedSince(before)) {
      if (cursor.take(",") || cursor.at(")")) continue;
      const dots = cursor.take("...");
      if (dots && cursor.take(")")) return true;
      if (dots) cursor.reportUnlessLost("Missing closing parenthesis", "Only the last argument can take dots.", dots);
      else if (cursor.endsEarly()) cursor.report("Unterminated function call", "This call is never closed.", name);
      else cursor.report("Missing argument separator", "A comma or the closing ) should come first.", cursor.read());
    }
    cursor.skipPast(")");
    break;
  }
  return false;
}
