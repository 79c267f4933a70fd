import type { Expression, IndexStep, Invalid, NumberLiteral, Step } from "../tree.ts";
import type { Cursor, ParseExpression } from "./cursor.ts";
import type { Token } from "./token.ts";

export function numberLiteral(cursor: Cursor, token: Token): NumberLiteral | Invalid {
  const text = cursor.textOf(token);
  if (/^\d+(?:\.\d*)?(?:[eE][+-]?\d+)?$/.test(text)) return { kind: "number", text, range: cursor.range(token) };
  cursor.report("Invalid number literal", `${text} is not a number. A version or an address needs quotes.`, token);
  return cursor.invalid(token);
}

/** `term (.name | .0 | .* | [key] | [*])*`, after the term. */
export function parsePostfix(cursor: Cursor, term: Expression, expression: ParseExpression): Expression {
  let result = term;
  while (cursor.at(".") || cursor.at("[")) {
    const first = cursor.read();
    cursor.depth.link();
    if (first.kind === ".") result = parseAfterDot(cursor, result, first);
    else if (cursor.take("*")) result = parseFullSplat(cursor, result, first, expression);
    else result = parseIndex(cursor, result, first, expression);
  }
  return result;
}

function withStep(source: Expression, step: Step): Expression {
  const range = { file: step.range.file, start: source.range.start, end: step.range.end };
  if (source.kind === "traversal") {
    return {
      kind: "traversal",
      root: source.root,
      rootRange: source.rootRange,
      steps: source.steps.concat(step),
      range,
    };
  }
  if (source.kind === "relative") return { ...source, steps: source.steps.concat(step), range };
  return { kind: "relative", source, steps: [step], range };
}

function parseAfterDot(cursor: Cursor, source: Expression, dot: Token): Expression {
  if (cursor.take("*")) return parseAttributeSplat(cursor, source, dot);
  const stepped = takeDottedStep(cursor, source, dot);
  if (stepped) return stepped;
  cursor.report("Invalid attribute name", "A name must follow the dot.", cursor.peek());
  cursor.lost = true;
  return cursor.invalid(source.range);
}

function takeDottedStep(cursor: Cursor, source: Expression, dot: Token): Expression | undefined {
  const token = cursor.take("name") ?? cursor.take("number");
  if (!token) return undefined;
  const text = cursor.textOf(token);
  const range = cursor.range(dot, token);
  if (token.kind === "name") return withStep(source, { kind: "attribute", name: text, range });
  if (text.includes(".")) {
    const detail = `Two indexes in a row read as the number ${text}. Write them in brackets, as in [0][1].`;
    cursor.report("Invalid legacy index syntax", detail, token);
    return cursor.invalid(source.range);
  }
  const key = numberLiteral(cursor, token);
  return key.kind === "number" ? withStep(source, { kind: "index", key, range }) : key;
}

/** `.*` takes only dotted steps; brackets after them index the whole result. */
function parseAttributeSplat(cursor: Cursor, source: Expression, dot: Token): Expression {
  const markerRange = cursor.rangeFrom(dot);
  let each: Expression = { kind: "item", range: markerRange };
  for (let next = cursor.take("."); next; next = cursor.take(".")) {
    cursor.depth.link();
    const stepped = takeDottedStep(cursor, each, next);
    if (!stepped) {
      if (!cursor.at("*"))
        cursor.reportUnlessLost("Invalid attribute name", "A name must follow the dot.", markerRange);
      else cursor.reportUnlessLost("Nested splat expression not allowed", "Write both splats as [*].", cursor.peek());
      cursor.lost = true;
      return cursor.invalid(source.range);
    }
    each = stepped;
  }
  return { kind: "splat", source, each, markerRange, range: cursor.rangeFrom(source.range) };
}

/** `[*]` applies everything after it to each element. */
function parseFullSplat(cursor: Cursor, source: Expression, open: Token, expression: ParseExpression): Expression {
  closeBracket(cursor, "Missing close bracket on splat index");
  const markerRange = cursor.rangeFrom(open);
  const outer = cursor.depth.enter();
  const each = parsePostfix(cursor, { kind: "item", range: markerRange }, expression);
  cursor.depth.leave(outer);
  return { kind: "splat", source, each, markerRange, range: cursor.rangeFrom(source.range) };
}

function parseIndex(cursor: Cursor, collection: Expression, open: Token, expression: ParseExpression): Expression {
  const key = cursor.skippingNewlines(true, () => {
    const before = cursor.mistakes;
    const inner = expression(cursor);
    if (cursor.derailedSince(before)) cursor.skipPast("]");
    else closeBracket(cursor, "Missing close bracket on index");
    return inner;
  });
  const bracketRange = cursor.rangeFrom(open);
  if (isConstant(key)) return withStep(collection, { kind: "index", key, range: bracketRange });
  return { kind: "index", collection, key, bracketRange, range: cursor.rangeFrom(collection.range) };
}

function isConstant(key: Expression): key is IndexStep["key"] {
  return key.kind === "number" || key.kind === "string" || key.kind === "bool" || key.kind === "null";
}

function closeBracket(cursor: Cursor, title: string): void {
  if (cursor.read().kind === "]" || cursor.lost) return;
  // Terraform points at where its search for the bracket ended.
  cursor.skipPast("]");
  cursor.report(title, "A square bracket before this is not closed after its one index.", cursor.previous());
}
