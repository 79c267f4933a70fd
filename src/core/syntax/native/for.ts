import type { Expression, For } from "../tree.ts";
import type { Cursor, ParseExpression } from "./cursor.ts";
import type { Token } from "./token.ts";

const TITLE = "Invalid 'for' expression";

export type LoopHead = Pick<For, "keyName" | "valueName" | "collection">;

/** `(name ,)? name in expression`, after `for`. It stops at the token that does not fit. */
export function parseLoopHead(cursor: Cursor, expression: ParseExpression): LoopHead | undefined {
  const first = cursor.take("name");
  const last = first && cursor.take(",") ? cursor.take("name") : first;
  if (!first || !last || !cursor.takeWord("in")) return undefined;
  const keyName = first === last ? undefined : cursor.textOf(first);
  return { keyName, valueName: cursor.textOf(last), collection: expression(cursor) };
}

/** `head : (expression =>)? expression ...? (if expression)?` and the closing bracket, after `for`. */
export function parseFor(cursor: Cursor, open: Token, expression: ParseExpression): Expression {
  const closer = open.kind === "{" ? "}" : "]";
  const before = cursor.mistakes;
  const abandon = (): Expression => {
    const form =
      closer === "}" ? "{for k, v in map : key => value if condition}" : "[for v in list : value if condition]";
    cursor.reportUnlessLost(TITLE, `This does not fit the form ${form}.`, cursor.peek());
    cursor.skipPast(closer);
    return cursor.invalid(open);
  };

  const head = parseLoopHead(cursor, expression);
  if (!head || cursor.derailedSince(before) || !cursor.take(":")) return abandon();
  const first = expression(cursor);
  const [key, value] = cursor.take("=>") ? [first, expression(cursor)] : [undefined, first];
  if (cursor.derailedSince(before)) return abandon();
  const dots = cursor.take("...");
  const condition = cursor.takeWord("if") && expression(cursor);
  if (cursor.derailedSince(before)) return abandon();
  if (!cursor.take(closer)) abandon();

  if (closer === "}" && !key) cursor.report(TITLE, "Braces build an object, so write key => value.", value.range);
  if (closer === "]" && key) cursor.report(TITLE, "Square brackets build a tuple, which has no keys.", key.range);
  if (closer === "]" && dots) cursor.report(TITLE, "Dots group values by key, and a tuple has no keys.", dots);
  return { kind: "for", ...head, key, value, condition, group: dots !== undefined, range: cursor.rangeFrom(open) };
}
