import type { Body, Expression, Parsed } from "../tree.ts";
import { parseBody } from "./body.ts";
import { Cursor, type Grammar, type Source } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { reportStrays } from "./strays.ts";
import { parseBareTemplate } from "./template.ts";

function run<Tree>(cursor: Cursor, parse: (cursor: Cursor) => Tree): Parsed<Tree> {
  reportStrays(cursor);
  return { tree: parse(cursor), diagnostics: cursor.diagnostics };
}

export function parseNativeFile(source: Source, grammar: Grammar): Parsed<Body> {
  return run(new Cursor(source, "code", grammar), parseBody);
}

export function parseNativeTemplate(source: Source, grammar: Grammar): Parsed<Expression> {
  return run(new Cursor(source, "template", grammar), (cursor) => parseBareTemplate(cursor, parseExpression));
}

export function parseNativeExpression(source: Source, grammar: Grammar): Parsed<Expression> {
  return run(new Cursor(source, "code", grammar), (cursor) => {
    cursor.skipsNewlines = true;
    const expression = parseExpression(cursor);
    if (!cursor.at("end") && cursor.mistakes === 0) {
      cursor.report("Extra characters after expression", "The expression is complete before this.", cursor.peek());
    }
    return expression;
  });
}
