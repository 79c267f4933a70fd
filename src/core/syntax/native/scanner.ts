import { Tokens, type TokenKind } from "./token.ts";

/** What the scanner is inside of. Code counts its open braces, to tell which one ends a `${` sequence. */
type Context =
  | { readonly kind: "code"; braces: number }
  | { readonly kind: "quoted" | "template" }
  | { readonly kind: "heredoc"; readonly marker: string };

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y;
const HEREDOC = /<<-?([\p{ID_Start}_][\p{ID_Continue}-]*)\r?\n/uy;
const LONG_OPERATORS: readonly TokenKind[] = ["==", "!=", ">=", "<=", "&&", "||", "::", "=>", "..."];
const SHORT_OPERATORS = new Map<string, TokenKind>(
  (["[", "]", "(", ")", ".", ",", "*", "/", "%", "+", "-", "=", "<", ">", "!", "?", ":"] as const).map((k) => [k, k]),
);

export function isIdentifier(text: string): boolean {
  NAME.lastIndex = 0;
  return NAME.test(text) && NAME.lastIndex === text.length;
}

/** Cuts text into tokens, the last of which is `end`. Comments leave only the line break that ends them. */
export function scan(text: string, start: "code" | "template", offset: number): Tokens {
  return new Scanner(text, offset).run(start === "code" ? { kind: start, braces: 0 } : { kind: start });
}

class Scanner {
  private readonly text: string;
  private readonly tokens: Tokens;
  private readonly contexts: Context[] = [];
  private readonly lastCommentEnd: number;
  private at: number;

  constructor(text: string, offset: number) {
    this.text = text;
    this.tokens = new Tokens(offset);
    this.at = text.startsWith("\uFEFF") ? 1 : 0;
    this.lastCommentEnd = text.lastIndexOf("*/");
  }

  run(outermost: Context): Tokens {
    while (this.at < this.text.length) {
      const context = this.contexts[this.contexts.length - 1] ?? outermost;
      if (context.kind === "code") this.code(context);
      else if (this.opensSequence(this.at)) this.openSequence();
      else if (context.kind === "quoted") this.quoted();
      else this.line(context.kind === "heredoc" ? context.marker : undefined);
    }
    this.emit("end", this.at);
    return this.tokens;
  }

  private emit(kind: TokenKind, end: number): void {
    this.tokens.add(kind, this.at, end);
    this.at = end;
  }

  private match(pattern: RegExp, kind: TokenKind): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.emit(kind, pattern.lastIndex);
    return true;
  }

  private code(context: { braces: number }): void {
    const { text } = this;
    while (text[this.at] === " " || text[this.at] === "\t") this.at++;
    const { at } = this;
    const character = text[at];
    switch (character) {
      case undefined:
        return;
      case "\n":
        return this.emit("newline", at + 1);
      case '"':
        this.contexts.push({ kind: "quoted" });
        return this.emit("quote", at + 1);
      case "{":
        context.braces++;
        return this.emit("{", at + 1);
      case "}":
        return this.emit(this.closeBrace(context) ? "sequence-end" : "}", at + 1);
      case "#":
        return this.lineComment();
      default:
        if (character >= "0" && character <= "9") this.match(NUMBER, "number");
        else if (!this.match(NAME, "name")) this.symbol(character, context);
    }
  }

  private symbol(character: string, context: { braces: number }): void {
    const { text, at } = this;
    const next = text[at + 1];
    if (character === "/" && next === "/") return this.lineComment();
    if (character === "/" && next === "*" && at + 2 <= this.lastCommentEnd) {
      this.at = text.indexOf("*/", at + 2) + 2;
      return;
    }
    if (character === "\r" && next === "\n") return this.emit("newline", at + 2);
    if (character === "~" && next === "}") {
      this.closeBrace(context);
      return this.emit("sequence-end", at + 2);
    }
    if (character === "<" && this.openHeredoc()) return;
    const operator =
      (next !== " " && LONG_OPERATORS.find((long) => text.startsWith(long, at))) || SHORT_OPERATORS.get(character);
    if (operator) this.emit(operator, at + operator.length);
    else this.emit("stray", at + (text.codePointAt(at)! > 0xffff ? 2 : 1));
  }

  /** Whether the brace ends a sequence, and so returns to the template around it. */
  private closeBrace(context: { braces: number }): boolean {
    return context.braces-- === 0 && this.contexts.pop() !== undefined;
  }

  private lineComment(): void {
    const lineEnd = this.text.indexOf("\n", this.at);
    if (lineEnd === -1) this.at = this.text.length;
    else this.emit("newline", lineEnd + 1);
  }

  private openHeredoc(): boolean {
    HEREDOC.lastIndex = this.at;
    const marker = HEREDOC.exec(this.text)?.[1];
    if (marker === undefined) return false;
    this.contexts.push({ kind: "heredoc", marker });
    this.emit("heredoc", HEREDOC.lastIndex);
    return true;
  }

  private opensSequence(at: number): boolean {
    const { text } = this;
    return text[at + 1] === "{" && (text[at] === "$" || text[at] === "%");
  }

  private openSequence(): void {
    const { text, at } = this;
    this.contexts.push({ kind: "code", braces: 0 });
    this.emit(text[at] === "$" ? "${" : "%{", at + (text[at + 2] === "~" ? 3 : 2));
  }

  private quoted(): void {
    const { text } = this;
    let end = this.literalEnd(true);
    if (end > this.at) return this.emit("quoted-text", end);
    if (text[end] === "\\") return this.emit("stray", end + 1);
    if (text[end] === '"') {
      this.contexts.pop();
      return this.emit("end-quote", end + 1);
    }
    while (text[end] === "\n" || text[end] === "\r") end++;
    this.emit("quoted-newline", end);
  }

  /** A heredoc ends at a whole line that holds only its marker, so not at a last line that lacks its line break. */
  private line(marker: string | undefined): void {
    const { text, at } = this;
    const end = this.literalEnd(false);
    if (text[end] !== "\n") return this.emit("text", end);
    if (text[at - 1] !== "\n" || text.slice(at, end).trim() !== marker) return this.emit("text", end + 1);
    this.contexts.pop();
    this.emit("end-heredoc", end);
    this.emit("newline", end + 1);
  }

  /** Literal text runs to the end of the line or to a sequence. `$${` and `%%{` open none. */
  private literalEnd(quoted: boolean): number {
    const { text } = this;
    let end = this.at;
    for (; end < text.length; end++) {
      const character = text[end];
      if (character === "\n") break;
      if (character === "$" || character === "%") {
        if (text[end + 1] === "{") break;
        if (text[end + 1] === character && text[end + 2] === "{") end += 2;
      } else if (quoted && character === "\\") {
        if ("\r\n".includes(text[end + 1] ?? "\n")) break;
        end++;
      } else if (quoted && (character === '"' || character === "\r")) break;
    }
    return end;
  }
}
