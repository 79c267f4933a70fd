import type { BinaryOperator } from "../tree.ts";

export type Opener = "{" | "[" | "(" | "quote" | "heredoc" | "${" | "%{";

/** `sequence-end` closes `${` and `%{`. */
export type Closer = "}" | "]" | ")" | "end-quote" | "end-heredoc" | "sequence-end";

export type TokenKind =
  | Opener
  | Closer
  | BinaryOperator
  | "="
  | "!"
  | "?"
  | ":"
  | "::"
  | ","
  | "."
  | "..."
  | "=>"
  | "name"
  | "number"
  /** Literal text between quotes, where backslashes escape. */
  | "quoted-text"
  /** Literal text of a heredoc or a template file, at most one line. */
  | "text"
  | "newline"
  /** A line break between quotes. */
  | "quoted-newline"
  /** A character that has no meaning here. */
  | "stray"
  | "end";

export interface Token {
  readonly kind: TokenKind;
  readonly start: number;
  readonly end: number;
}

export const CLOSER_OF: ReadonlyMap<TokenKind, Closer> = new Map<Opener, Closer>([
  ["{", "}"],
  ["[", "]"],
  ["(", ")"],
  ["quote", "end-quote"],
  ["heredoc", "end-heredoc"],
  ["${", "sequence-end"],
  ["%{", "sequence-end"],
]);

export const CLOSERS: ReadonlySet<TokenKind> = new Set(CLOSER_OF.values());

/** Kinds are numbered as they are first met. */
const KINDS: TokenKind[] = [];
const NUMBERS = new Map<TokenKind, number>();

/** The tokens of a text. A long file has a million, which as objects would keep the garbage collector busy. */
export class Tokens {
  length = 0;
  /** Three for each token: its kind, start and end. */
  private numbers = new Int32Array(15);
  private readonly offset: number;

  /** `offset` is where the text starts in its file. */
  constructor(offset: number) {
    this.offset = offset;
  }

  add(kind: TokenKind, start: number, end: number): void {
    const place = 3 * this.length++;
    if (place === this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new Int32Array(4 * place)).set(full);
    }
    let number = NUMBERS.get(kind);
    if (number === undefined) NUMBERS.set(kind, (number = KINDS.push(kind) - 1));
    this.numbers[place] = number;
    this.numbers[place + 1] = this.offset + start;
    this.numbers[place + 2] = this.offset + end;
  }

  kindAt(index: number): TokenKind {
    return KINDS[this.numbers[3 * index]!]!;
  }

  at(index: number): Token {
    return { kind: this.kindAt(index), start: this.numbers[3 * index + 1]!, end: this.numbers[3 * index + 2]! };
  }
}
