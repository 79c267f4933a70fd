import { error, type Diagnostic, type Range } from "../../base/index.ts";
import { Depth, MOST_DIAGNOSTICS } from "../bounds.ts";
import type { Expression, Invalid } from "../tree.ts";
import { scan } from "./scanner.ts";
import { CLOSER_OF, CLOSERS, type Closer, type Token, type TokenKind, type Tokens } from "./token.ts";

/** What differs between the releases that read HCL 2. */
export interface Grammar {
  /** `provider::aws::arn_parse(...)` */
  readonly namespaces: boolean;
  /** An early end of the file is reported at the bracket that was left open, under a title of its own. */
  readonly pointsAtOpenBracket: boolean;
}

export const NEWEST_GRAMMAR: Grammar = { namespaces: true, pointsAtOpenBracket: true };

/** How the parts of the grammar that hold expressions parse them. */
export type ParseExpression = (cursor: Cursor) => Expression;

export interface Source {
  readonly file: string;
  readonly text: string;
  readonly offset?: number;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

/**
 * The parser's place among the tokens, and its mistakes so far. Once it has had to skip tokens it is `lost` for the
 * rest of the file, and, like Terraform, keeps quiet about whatever may only be a consequence.
 */
export class Cursor {
  readonly file: string;
  readonly text: string;
  /** Where the text starts in its file, for a string inside JSON. */
  readonly offset: number;
  readonly tokens: Tokens;
  readonly grammar: Grammar;
  readonly diagnostics: Diagnostic[] = [];
  readonly depth = new Depth();
  /** How many mistakes there have been; a parser notes it before a part, to ask `derailedSince` afterwards. */
  mistakes = 0;
  lost = false;
  /** Inside parentheses, square brackets and sequences, line breaks mean nothing. */
  skipsNewlines = false;
  private next = 0;
  private last: Token | undefined;

  constructor({ file, text, offset = 0 }: Source, start: "code" | "template", grammar: Grammar) {
    this.file = file;
    this.text = text;
    this.offset = offset;
    this.tokens = scan(text, start, offset);
    this.grammar = grammar;
  }

  private upcoming(): number {
    let index = this.next;
    if (this.skipsNewlines) while (this.tokens.kindAt(index) === "newline") index++;
    return index;
  }

  peek(): Token {
    return this.tokens.at(this.upcoming());
  }

  read(): Token {
    const index = this.upcoming();
    const token = this.tokens.at(index);
    this.next = token.kind === "end" ? index : index + 1;
    this.last = token;
    return token;
  }

  previous(): Token {
    return this.last ?? this.tokens.at(0);
  }

  at(kind: TokenKind): boolean {
    return this.tokens.kindAt(this.upcoming()) === kind;
  }

  take(kind: TokenKind): Token | undefined {
    return this.at(kind) ? this.read() : undefined;
  }

  takeWord(word: string): Token | undefined {
    return this.at("name") && this.textOf(this.peek()) === word ? this.read() : undefined;
  }

  textOf(span: Span): string {
    return this.text.slice(span.start - this.offset, span.end - this.offset);
  }

  range(first: Span, last: Span = first): Range {
    return { file: this.file, start: first.start, end: Math.max(first.start, last.end) };
  }

  whole(): Range {
    return { file: this.file, start: this.offset, end: this.offset + this.text.length };
  }

  /** From a start to the last token that was read. */
  rangeFrom(first: Span): Range {
    return this.range(first, this.previous());
  }

  invalid(first: Span): Invalid {
    return { kind: "invalid", diagnostics: [], range: this.rangeFrom(first) };
  }

  /** Parses a part with line breaks skipped or not, and goes back to the way it was. */
  skippingNewlines<Result>(skips: boolean, parse: () => Result): Result {
    const outer = this.skipsNewlines;
    this.skipsNewlines = skips;
    const result = parse();
    this.skipsNewlines = outer;
    return result;
  }

  /** Whether another mistake would still be listed. */
  isListening(): boolean {
    return this.mistakes < MOST_DIAGNOSTICS;
  }

  report(title: string, detail: string, where: Span): void {
    if (this.isListening()) this.diagnostics.push(error(title, detail, this.range(where)));
    this.mistakes++;
  }

  /** For a mistake that an earlier one may have caused. */
  reportUnlessLost(title: string, detail: string, where: Span): void {
    if (!this.lost) this.report(title, detail, where);
  }

  /** Whether the next token is the end of the file, and this release then blames the open bracket. */
  endsEarly(): boolean {
    return this.grammar.pointsAtOpenBracket && this.at("end");
  }

  /** Whether a part went so wrong that what holds it should give up too. */
  derailedSince(mistakes: number): boolean {
    return this.lost && this.mistakes > mistakes;
  }

  /** Gives up on a bracket: skips past the token that closes it. */
  skipPast(closer: Closer): void {
    this.lost = true;
    for (let open = 1; open > 0;) {
      const { kind } = this.read();
      if (kind === "end") return;
      if (kind === closer) open--;
      else if (CLOSER_OF.get(kind) === closer) open++;
    }
  }

  /** Gives up on an argument or block: skips past the first line break that is outside any bracket. */
  skipLine(): void {
    this.lost = true;
    const awaited: Closer[] = [];
    for (let { kind } = this.read(); kind !== "end"; { kind } = this.read()) {
      if (kind === "newline" && awaited.length === 0) return;
      const closer = CLOSER_OF.get(kind);
      if (closer) awaited.push(closer);
      else if (CLOSERS.has(kind)) awaited.length = Math.max(awaited.lastIndexOf(kind as Closer), 0);
    }
  }
}
