import type { Range } from "../../base/index.ts";
import type { Expression, For, Template } from "../tree.ts";
import type { Cursor, ParseExpression } from "./cursor.ts";
import { readPieces, removeIndent, type Directive, type Piece } from "./template-pieces.ts";
import type { Token } from "./token.ts";

/** A quoted string or a heredoc, after its opening token. */
export function parseQuoted(cursor: Cursor, open: Token, expression: ParseExpression): Expression {
  const pieces = readPieces(cursor, open.kind === "quote" ? "end-quote" : "end-heredoc", expression);
  if (open.kind === "heredoc" && cursor.textOf(open).startsWith("<<-")) removeIndent(pieces);
  return assemble(cursor, pieces, cursor.rangeFrom(open));
}

/** A whole text as a template. */
export function parseBareTemplate(cursor: Cursor, expression: ParseExpression): Expression {
  const pieces = readPieces(cursor, "end", expression);
  return assemble(cursor, pieces, cursor.whole());
}

function assemble(cursor: Cursor, pieces: Piece[], range: Range): Expression {
  const only = pieces.length === 1 ? pieces[0] : undefined;
  if (only?.kind === "text") return { kind: "string", value: only.text, range };
  if (only?.kind === "value") return { kind: "wrap", inner: only.expression, range };
  if (pieces.every((piece) => piece.kind === "text")) {
    return { kind: "string", value: pieces.map((piece) => piece.text).join(""), range };
  }
  const remaining = pieces.reverse();
  const { parts, stop } = takeParts(cursor, remaining);
  for (let stray = stop; stray; stray = takeParts(cursor, remaining).stop) reportStray(cursor, stray);
  return { kind: "template", parts, range };
}

/** Takes pieces from the end of `remaining`, up to a directive that closes something. */
function takeParts(cursor: Cursor, remaining: Piece[]): { parts: Expression[]; stop?: Directive } {
  const parts: Expression[] = [];
  for (let piece = remaining.pop(); piece; piece = remaining.pop()) {
    if (piece.kind === "text") {
      let { text: value, range } = piece;
      for (let next = remaining.at(-1); next?.kind === "text"; remaining.pop(), next = remaining.at(-1)) {
        value += next.text;
        range = cursor.range(range, next.range);
      }
      parts.push({ kind: "string", value, range });
    } else if (piece.kind === "value") parts.push(piece.expression);
    else if (piece.kind === "if" || piece.kind === "for") {
      const outer = cursor.depth.enter();
      parts.push(takeDirective(cursor, piece, remaining));
      cursor.depth.leave(outer);
    } else return { parts, stop: piece };
  }
  return { parts };
}

function takeDirective(cursor: Cursor, open: Directive & { kind: "if" | "for" }, remaining: Piece[]): Expression {
  const first = takeParts(cursor, remaining);
  const second = open.kind === "if" && first.stop?.kind === "else" ? takeParts(cursor, remaining) : undefined;
  const close = (second ?? first).stop;
  if (close?.kind !== `end${open.kind}`) {
    const detail = `The ${open.kind} directive is never closed with %{ end${open.kind} }.`;
    if (close) reportStray(cursor, close);
    else cursor.report("Unexpected end of template", detail, cursor.previous());
    return { kind: "invalid", diagnostics: [], range: open.range };
  }
  const range = cursor.range(open.range, close.range);
  const body = branch(cursor, first.parts, open.range);
  if (open.kind === "for") {
    const tuple: For = { kind: "for", ...open.head, value: body, group: false, range };
    return { kind: "join", tuple, range };
  }
  const whenFalse = branch(cursor, second?.parts ?? [], close.range);
  return { kind: "conditional", condition: open.condition, whenTrue: body, whenFalse, range };
}

function branch(cursor: Cursor, parts: readonly Expression[], place: Range): Template {
  return { kind: "template", parts, range: cursor.range(parts[0]?.range ?? place, parts.at(-1)?.range ?? place) };
}

function reportStray(cursor: Cursor, { kind, range }: Directive): void {
  cursor.report(`Unexpected ${kind} directive`, `This ${kind} does not match the directive that is open here.`, range);
}
