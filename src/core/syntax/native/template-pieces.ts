import type { Range } from "../../base/index.ts";
import type { Expression } from "../tree.ts";
import type { Cursor, ParseExpression } from "./cursor.ts";
import { unescape } from "./escapes.ts";
import { parseLoopHead, type LoopHead } from "./for.ts";
import type { Token } from "./token.ts";

/** A template before its directives are paired up. */
export type Piece = Text | Directive | { readonly kind: "value"; readonly expression: Expression };

export interface Text {
  readonly kind: "text";
  text: string;
  range: Range;
}

export type Directive = { readonly range: Range } & (
  | { readonly kind: "if"; readonly condition: Expression }
  | { readonly kind: "for"; readonly head: LoopHead }
  | { readonly kind: "else" | "endif" | "endfor" }
);

type TemplateEnd = "end-quote" | "end-heredoc" | "end";

/** Reads past the template's end. A `~` strips the space beside it, but only from the one line of text that it touches. */
export function readPieces(cursor: Cursor, end: TemplateEnd, expression: ParseExpression): Piece[] {
  const pieces: Piece[] = [];
  const first = cursor.peek();
  let stripsNext = false;
  let touching: Text | undefined;
  while (!cursor.take(end)) {
    const token = cursor.read();
    if (token.kind === "text" || token.kind === "quoted-text") {
      const text = unescape(cursor, token);
      touching = { kind: "text", text: stripsNext ? text.trimStart() : text, range: cursor.range(token) };
      pieces.push(touching);
      stripsNext = false;
    } else if (token.kind === "${" || token.kind === "%{") {
      if (touching && cursor.textOf(token).endsWith("~")) touching.text = touching.text.trimEnd();
      touching = undefined;
      const piece = cursor.skippingNewlines(true, () =>
        token.kind === "${" ? readValue(cursor, first, end, expression) : readDirective(cursor, token, expression),
      );
      if (piece) pieces.push(piece);
      stripsNext = cursor.textOf(cursor.previous()) === "~}";
    } else {
      abandonTemplate(cursor, token, end);
      break;
    }
  }
  return pieces;
}

function abandonTemplate(cursor: Cursor, found: Token, end: TemplateEnd): void {
  const detail =
    end === "end-heredoc"
      ? "The heredoc never ends. Its marker must stand alone on a line, with a line break after it."
      : "The string's closing quote is missing.";
  cursor.reportUnlessLost("Unterminated template string", detail, found);
  if (end === "end") while (!cursor.at("end")) cursor.read();
  else cursor.skipPast(end);
}

/** `expression }`, after `${`. */
function readValue(cursor: Cursor, first: Token, end: TemplateEnd, expression: ParseExpression): Piece {
  const piece: Piece = { kind: "value", expression: expression(cursor) };
  if (cursor.take("sequence-end")) return piece;
  const reachedQuote = cursor.grammar.pointsAtOpenBracket && end === "end-quote" && cursor.at("quote");
  if (reachedQuote || cursor.endsEarly()) {
    cursor.reportUnlessLost(
      "Unclosed template interpolation sequence",
      "A ${ in this string has no closing brace.",
      first,
    );
  } else {
    const detail = "The expression ends before this. If the ${ is meant for a shell or a policy, write $${ to keep it.";
    cursor.reportUnlessLost("Extra characters after interpolation expression", detail, cursor.peek());
  }
  cursor.skipPast("sequence-end");
  return piece;
}

/** `(if expression | for head | else | endif | endfor) }`, after `%{`. */
function readDirective(cursor: Cursor, open: Token, expression: ParseExpression): Directive | undefined {
  const word = cursor.take("name");
  const keyword = word && cursor.textOf(word);
  const range = (): Range => cursor.range(open, cursor.peek());
  let directive: Directive | undefined;
  if (keyword === "if") directive = { kind: keyword, condition: expression(cursor), range: range() };
  else if (keyword === "else" || keyword === "endif" || keyword === "endfor")
    directive = { kind: keyword, range: range() };
  else if (keyword === "for") {
    const head = parseLoopHead(cursor, expression);
    if (head) directive = { kind: keyword, head, range: range() };
    else cursor.reportUnlessLost("Invalid 'for' directive", "Write %{ for v in list }.", cursor.peek());
  } else {
    const title = word ? "Invalid template control keyword" : "Invalid template directive";
    const detail = "After %{ comes if, else, endif, for or endfor. To keep the two characters as text, write %%{.";
    cursor.reportUnlessLost(title, detail, word ?? cursor.peek());
  }
  if (directive && cursor.take("sequence-end")) return directive;
  const detail = "The directive ends before this, so its closing brace should be here.";
  if (directive) cursor.reportUnlessLost(`Extra characters in ${directive.kind} marker`, detail, cursor.peek());
  cursor.skipPast("sequence-end");
  return directive;
}

/** For `<<-`: takes off the indent that all lines share. Blank lines neither count nor change. */
export function removeIndent(pieces: readonly Piece[]): void {
  const lineStarts: Text[] = [];
  let indent = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    if (piece.kind !== "text") {
      if (startsLine) return;
      continue;
    }
    const spaces = piece.text.length - piece.text.trimStart().length;
    const endsLine = piece.text.endsWith("\n");
    if (startsLine && !(endsLine && spaces === piece.text.length)) {
      lineStarts.push(piece);
      indent = Math.min(indent, spaces);
    }
    startsLine = endsLine;
  }
  for (const piece of lineStarts) {
    piece.text = piece.text.slice(indent);
    piece.range = { ...piece.range, start: piece.range.start + indent };
  }
}
