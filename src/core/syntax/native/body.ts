import { positionAt, type Range } from "../../base/index.ts";
import type { Attribute, Block, Body } from "../tree.ts";
import type { Cursor } from "./cursor.ts";
import { unescape } from "./escapes.ts";
import { parseExpression } from "./expression.ts";
import type { Token } from "./token.ts";

const NOT_AN_ITEM = "Argument or block definition required";
const ITEM_FORMS = 'Each line here must set an argument (name = value) or open a block (type "label" { ... }).';

/** `(attribute | block | newline)*`, to the end of the file or, after `open`, past the closing brace. */
export function parseBody(cursor: Cursor, open?: Token): Body {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  while (!cursor.take(open ? "}" : "end")) {
    if (cursor.take("newline")) continue;
    const name = cursor.take("name");
    if (!name) {
      abandonBody(cursor, open);
      break;
    }
    if (cursor.take("=")) addAttribute(cursor, attributes, parseAttributeLine(cursor, name));
    else if (startsBlock(cursor.peek())) blocks.push(parseBlock(cursor, name));
    else abandonItem(cursor, name);
  }
  return makeBody(cursor, [...attributes.values()], blocks, open);
}

function makeBody(cursor: Cursor, attributes: Attribute[], blocks: Block[], open: Token | undefined): Body {
  if (open) return { attributes, blocks, range: cursor.rangeFrom(open), missingRange: cursor.range(open) };
  const range = cursor.whole();
  return { attributes, blocks, range, missingRange: { ...range, end: 0 } };
}

function startsBlock({ kind }: Token): boolean {
  return kind === "quote" || kind === "{" || kind === "name";
}

function abandonItem(cursor: Cursor, token: Token): void {
  cursor.skipLine();
  cursor.report(NOT_AN_ITEM, ITEM_FORMS, token);
}

function abandonBody(cursor: Cursor, open: Token | undefined): void {
  if (open && cursor.endsEarly()) reportUnclosed(cursor, open);
  else if (!cursor.at("quote")) cursor.reportUnlessLost(NOT_AN_ITEM, ITEM_FORMS, cursor.peek());
  else cursor.reportUnlessLost("Invalid argument name", "An argument's name takes no quotes.", cursor.peek());
  cursor.read();
  if (open) cursor.skipPast("}");
}

function reportUnclosed(cursor: Cursor, open: Token): void {
  const detail = "The file ends before this block does. A closing brace is missing here or in a block inside it.";
  cursor.reportUnlessLost("Unclosed configuration block", detail, open);
}

function addAttribute(cursor: Cursor, attributes: Map<string, Attribute>, attribute: Attribute): void {
  const earlier = attributes.get(attribute.name);
  if (!earlier) attributes.set(attribute.name, attribute);
  else {
    const line = cursor.isListening() ? positionAt(cursor.text, earlier.range.start).line : 0;
    const detail = `"${attribute.name}" is already set on line ${line}. Keep one of the two.`;
    cursor.report("Attribute redefined", detail, attribute.nameRange);
  }
}

/** `name = expression`, after the equals sign. */
function parseAttribute(cursor: Cursor, name: Token): Attribute {
  const value = parseExpression(cursor);
  return { name: cursor.textOf(name), value, range: cursor.rangeFrom(name), nameRange: cursor.range(name) };
}

function parseAttributeLine(cursor: Cursor, name: Token): Attribute {
  const before = cursor.mistakes;
  const attribute = parseAttribute(cursor, name);
  if (cursor.derailedSince(before)) cursor.skipLine();
  else if (!cursor.take("newline") && !cursor.at("end")) {
    const comma = cursor.at(",");
    const title = comma ? "Unexpected comma after argument" : "Missing newline after argument";
    const detail = comma
      ? "In a block, line breaks separate the arguments. Remove the comma."
      : "The argument's value ends before this, so the line should end too. Is an operator or a quote missing?";
    cursor.reportUnlessLost(title, detail, cursor.peek());
    cursor.skipLine();
  }
  return attribute;
}

/** `type (name | string)* { body } newline`, after the type. */
function parseBlock(cursor: Cursor, type: Token): Block {
  const labels: string[] = [];
  const labelRanges: Range[] = [];
  while (cursor.at("name") || cursor.at("quote")) {
    const first = cursor.read();
    labels.push(first.kind === "name" ? cursor.textOf(first) : parseQuotedLabel(cursor));
    labelRanges.push(cursor.rangeFrom(first));
  }
  const headerRange = cursor.rangeFrom(type);
  const open = cursor.take("{");
  const body = open ? parseBlockBody(cursor, open) : makeBody(cursor, [], [], type);
  const range = cursor.rangeFrom(type);
  if (open) endBlockLine(cursor);
  else abandonHeader(cursor);
  return {
    type: cursor.textOf(type),
    labels: labels.slice(),
    body,
    range,
    headerRange,
    typeRange: cursor.range(type),
    labelRanges: labelRanges.slice(),
  };
}

function endBlockLine(cursor: Cursor): void {
  if (cursor.take("newline") || cursor.at("end")) return;
  const detail = "Nothing may follow a block's closing brace on the same line.";
  cursor.reportUnlessLost("Missing newline after block definition", detail, cursor.peek());
  cursor.skipLine();
}

function abandonHeader(cursor: Cursor): void {
  const title = "Invalid block definition";
  const found = cursor.peek();
  if (found.kind === "=")
    cursor.report(title, "A block takes no equals sign, and an argument's name is one word.", found);
  else if (found.kind === "newline") cursor.report(title, "A block's opening brace belongs on its first line.", found);
  else cursor.reportUnlessLost(title, "After a block's type come its labels, and then an opening brace.", found);
  cursor.skipLine();
}

function parseQuotedLabel(cursor: Cursor): string {
  let label = "";
  for (let token = cursor.read(); token.kind !== "end-quote"; token = cursor.read()) {
    if (token.kind === "quoted-text") label += unescape(cursor, token);
    else if (token.kind === "${" || token.kind === "%{") {
      cursor.report("Invalid string literal", "A label is fixed text, so it cannot hold an expression.", token);
      cursor.skipPast("sequence-end");
      label += `${token.kind} ... }`;
    } else {
      const title = token.kind === "end" ? "Unterminated string literal" : "Invalid string literal";
      cursor.report(title, "The label's closing quote is missing.", token);
      if (token.kind !== "end") cursor.skipPast("end-quote");
      break;
    }
  }
  return label;
}

function parseBlockBody(cursor: Cursor, open: Token): Body {
  const outer = cursor.depth.enter();
  const oneLine = !cursor.at("newline") && !cursor.at("end") && !cursor.at("}");
  const body = oneLine ? parseOneLineBody(cursor, open) : parseBody(cursor, open);
  cursor.depth.leave(outer);
  return body;
}

/** `{ name = expression }` */
function parseOneLineBody(cursor: Cursor, open: Token): Body {
  const before = cursor.mistakes;
  const attributes: Attribute[] = [];
  const name = cursor.read();
  if (name.kind === "name" && cursor.take("=")) {
    attributes.push(parseAttribute(cursor, name));
    if (cursor.derailedSince(before)) cursor.skipLine();
  } else if (name.kind === "name" && startsBlock(cursor.peek())) {
    const detail = "A block written on one line can hold one argument, and no block. Spread it over several lines.";
    cursor.report("Argument definition required", detail, cursor.range(name, cursor.peek()));
    cursor.skipLine();
  } else abandonItem(cursor, name);
  if (!cursor.take("}")) abandonOneLineBody(cursor, open);
  return makeBody(cursor, attributes, [], open);
}

function abandonOneLineBody(cursor: Cursor, open: Token): void {
  const title = "Invalid single-argument block definition";
  const detail = "A block that starts its argument beside the brace holds only that one, and closes on the same line.";
  if (cursor.at(",") || cursor.at("newline")) cursor.report(title, detail, cursor.peek());
  else if (cursor.endsEarly()) reportUnclosed(cursor, open);
  else cursor.reportUnlessLost(title, detail, cursor.peek());
  cursor.skipPast("}");
}
