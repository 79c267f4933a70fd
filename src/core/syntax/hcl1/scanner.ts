import { positionAt } from "../../base/index.ts";
import { Mistake } from "./mistake.ts";

/** Named as Terraform's messages name them. */
export type TokenKind =
  | "IDENT"
  | "BOOL"
  | "NUMBER"
  | "FLOAT"
  | "STRING"
  | "HEREDOC"
  | "LBRACK"
  | "RBRACK"
  | "LBRACE"
  | "RBRACE"
  | "COMMA"
  | "PERIOD"
  | "ASSIGN"
  | "ADD"
  | "SUB"
  | "EOF";

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const SPACE_OR_COMMENT = /[ \t\r\n]+|(?:#|\/\/).*|\/\*[^]*?\*\//y;
const WORD = /[\p{L}_][\p{L}\p{Nd}_.-]*/uy;
const NUMBER = /-?0[xX][\da-fA-F]+|(?:-?\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?/y;
const HEREDOC_OPENING = /<<-?([\p{L}\p{Nd}_]*)/uy;
export const ESCAPE =
  /\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;
const SYMBOLS = new Map<string, TokenKind>([
  ["[", "LBRACK"],
  ["]", "RBRACK"],
  ["{", "LBRACE"],
  ["}", "RBRACE"],
  [",", "COMMA"],
  [".", "PERIOD"],
  ["=", "ASSIGN"],
  ["+", "ADD"],
  ["-", "SUB"],
]);

export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** `3:7` */
export function placeOf(text: string, offset: number): string {
  const { line, column } = positionAt(text, offset);
  return `${line}:${column}`;
}

export function mistakeAt(text: string, offset: number, message: string, detail: string): Mistake {
  return new Mistake(`At ${placeOf(text, offset)}: ${message}`, detail, offset);
}

/** The token that starts at or after an offset. */
export function tokenAt(text: string, from: number): Token {
  let start = from;
  for (let gap; (gap = matchAt(SPACE_OR_COMMENT, text, start));) start += gap.length;
  const token = (kind: TokenKind, end: number): Token => ({ kind, text: text.slice(start, end), start, end });
  const character = text[start];
  if (character === undefined) return token("EOF", start);
  if (character === '"') return token("STRING", stringEnd(text, start));
  if (character === "<") return token("HEREDOC", heredocEnd(text, start));
  const word = matchAt(WORD, text, start);
  if (word) return token(word === "true" || word === "false" ? "BOOL" : "IDENT", start + word.length);
  const number = matchAt(NUMBER, text, start);
  if (number) return token(/^[^xX]*[.eE]/.test(number) ? "FLOAT" : "NUMBER", start + number.length);
  const symbol = SYMBOLS.get(character);
  if (symbol) return token(symbol, start + 1);
  if (text.startsWith("/*", start))
    throw mistakeAt(text, text.length, "comment not terminated", "A /* is never closed.");
  const message = character === "/" ? "expected '/' for comment" : "illegal char";
  throw mistakeAt(text, start, message, 'Before Terraform 0.12, anything but a literal is written inside "${ }".');
}

/** Inside `${ }` only braces count, so quotes and line breaks may stand there. */
function stringEnd(text: string, start: number): number {
  let braces = 0;
  for (let at = start + 1; ; at++) {
    const character = text[at];
    if (character === undefined || (character === "\n" && braces === 0)) {
      throw mistakeAt(text, at, "literal not terminated", "A closing quote, or the closing brace of a ${, is missing.");
    }
    if (character === '"' && braces === 0) return at + 1;
    if (character === "{" && (braces > 0 || text[at - 1] === "$")) braces++;
    else if (character === "}" && braces > 0) braces--;
    else if (character === "\\") {
      const escape = matchAt(ESCAPE, text, at);
      if (!escape) throw mistakeAt(text, at + 1, "illegal char escape", "For a backslash, write two.");
      at += escape.length - 1;
    }
  }
}

/** Any line that ends with the marker closes a heredoc. */
function heredocEnd(text: string, start: number): number {
  const form = "A heredoc starts with <<MARKER at the end of a line, and ends at a line that holds the marker.";
  const opening = matchAt(HEREDOC_OPENING, text, start);
  if (!opening) throw mistakeAt(text, start + 1, "heredoc expected second '<', didn't see it", form);
  const lineEnd = start + opening.length;
  const marker = opening.replace(/^<<-?/, "");
  if (lineEnd < text.length && text[lineEnd] !== "\n")
    throw mistakeAt(text, lineEnd, "invalid characters in heredoc anchor", form);
  if (marker === "") throw mistakeAt(text, lineEnd, "zero-length heredoc anchor", form);
  const close = text.indexOf(`${marker}\n`, lineEnd);
  if (close === -1) throw mistakeAt(text, text.length, "heredoc not terminated", form);
  return close + marker.length;
}
