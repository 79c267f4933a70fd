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

/** The tokens of a text. A long file has a million, which as objects would keep the garbage collector busy. */
export class Tokens {
  readonly kinds: TokenKind[] = [];
  private edges = new Int32Array(16);
  private readonly offset: number;

  /** `offset` is where the text starts in its file. */
  constructor(offset: number) {
    this.offset = offset;
  }

  add(kind: TokenKind, start: number, end: number): void {
    const place = 2 * (this.kinds.push(kind) - 1);
    if (place === this.edges.length) {
      const full = this.edges;
      (this.edges = new Int32Array(4 * place)).set(full);
    }
    this.edges[place] = this.offset + start;
    this.edges[place + 1] = this.offset + end;
  }

  at(index: number): Token {
    return { kind: this.kinds[index]!, start: this.edges[2 * index]!, end: this.edges[2 * index + 1]! };
  }
}
