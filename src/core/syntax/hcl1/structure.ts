import type { Range } from "../../base/index.ts";
import { Depth } from "../bounds.ts";
import type { Attribute, Block, Body, Expression, StringLiteral, Unquoted } from "../tree.ts";
import { bodyAsObject } from "./items.ts";
import { Mistake } from "./mistake.ts";
import { mistakeAt, placeOf, tokenAt, type Token } from "./scanner.ts";
import { unquote } from "./unquote.ts";

export type ReadString = (unquoted: Unquoted, range: Range) => Expression;

const NEEDS_QUOTES = 'Before Terraform 0.12, a reference, a call or a type is written in quotes, as in "${var.name}".';
const ITEM_FORMS = 'Each item is name = value, or a block: type "label" { ... }.';

/** The structure of an HCL 1 file. Line breaks mean nothing in it, and commas between items are optional. */
export class StructureParser {
  private readonly file: string;
  private readonly text: string;
  private readonly readString: ReadString;
  private readonly depth = new Depth();
  private next: Token;
  private end = 0;

  constructor(file: string, text: string, readString: ReadString) {
    this.file = file;
    this.text = text;
    this.readString = readString;
    this.next = tokenAt(text, 0);
  }

  /** `(key = value | key+ { body })*`, to the end of the file or, after `open`, past the closing brace. */
  body(open?: Token): Body {
    const outer = this.depth.enter();
    const attributes: Attribute[] = [];
    const blocks: Block[] = [];
    while (!this.at("EOF") && !(open && this.at("RBRACE"))) {
      this.addItem(attributes, blocks);
      if (this.at("COMMA")) this.read();
    }
    if (open && this.read().kind === "EOF") {
      throw new Mistake("object expected closing RBRACE got: EOF", "This brace is never closed.", open.start);
    }
    this.depth.leave(outer);
    const range = this.rangeFrom(open?.start ?? 0);
    return { attributes, blocks, range, missingRange: { ...range, end: open?.end ?? 0 } };
  }

  private addItem(attributes: Attribute[], blocks: Block[]): void {
    const keys: Token[] = [];
    while (this.at("IDENT") || this.at("STRING")) keys.push(this.read());
    const [first, ...labels] = keys.map((key) => this.key(key));
    const found = this.read();
    if (first && found.kind === "LBRACE") {
      const headerRange = { ...first.range, end: keys.at(-1)!.end };
      const body = this.labelled(labels.length, found);
      const named = { labels: labels.map(({ value }) => value), labelRanges: labels.map(({ range }) => range) };
      blocks.push({
        type: first.value,
        typeRange: first.range,
        ...named,
        body,
        headerRange,
        range: this.rangeFrom(first.range.start),
      });
    } else if (first && found.kind === "ASSIGN" && labels.length === 0) {
      const value = this.value(this.read());
      const computedName = first.value.includes("$") ? this.readString(unquote(keys[0]!), first.range) : undefined;
      attributes.push({
        name: first.value,
        nameRange: first.range,
        computedName,
        value,
        range: this.rangeFrom(first.range.start),
      });
    } else throw this.misplaced(keys, found);
  }

  /** Each label is one more level of nesting. */
  private labelled(labels: number, open: Token): Body {
    if (labels === 0) return this.body(open);
    const outer = this.depth.enter();
    const body = this.labelled(labels - 1, open);
    this.depth.leave(outer);
    return body;
  }

  private misplaced(keys: readonly Token[], found: Token): Mistake {
    if (keys[0] && (found.kind === "EOF" || found.kind === "RBRACE")) {
      const written = keys.map(({ text }) => text).join(" ");
      return new Mistake(
        `key '${written}' expected start of object ('{') or assignment ('=')`,
        ITEM_FORMS,
        keys[0].start,
      );
    }
    const assignment = keys[0] ? "nested object expected: LBRACE got: ASSIGN" : "no object keys found!";
    const expected = found.kind === "LBRACE" ? "IDENT | STRING" : "IDENT | STRING | ASSIGN | LBRACE";
    return this.mistake(
      found,
      found.kind === "ASSIGN" ? assignment : `expected: ${expected} got: ${found.kind}`,
      ITEM_FORMS,
    );
  }

  private key(token: Token): StringLiteral {
    return {
      kind: "string",
      value: token.kind === "STRING" ? unquote(token).text : token.text,
      range: this.rangeOf(token),
    };
  }

  private value(token: Token): Expression {
    const { kind, text } = token;
    const range = this.rangeOf(token);
    if (kind === "STRING" || kind === "HEREDOC") return this.readString(unquote(token), range);
    if (kind === "BOOL") return { kind: "bool", value: text === "true", range };
    if (kind === "FLOAT") return { kind: "number", text, range };
    if (kind === "NUMBER") return { kind: "number", text: this.decimal(token), range };
    if (kind === "LBRACE") return bodyAsObject(this.body(token));
    if (kind === "LBRACK") return this.list(token);
    throw this.mistake(token, `Unknown token: ${placeOf(this.text, token.start)} ${kind} ${text}`, NEEDS_QUOTES);
  }

  /** A leading 0 means octal, and 0x hexadecimal. */
  private decimal(token: Token): string {
    const digits = token.text.replace(/^-/, "");
    if (/^0\d*[89]/.test(digits) || digits.length > 100) {
      throw this.mistake(token, "illegal octal number", "A number that starts with 0 is octal, and must fit 64 bits.");
    }
    return (digits === token.text ? "" : "-") + BigInt(digits.replace(/^0(?=\d)/, "0o")).toString();
  }

  private list(open: Token): Expression {
    const outer = this.depth.enter();
    const items: Expression[] = [];
    for (let token = this.read(); token.kind !== "RBRACK"; token = this.read()) {
      if (token.kind === "COMMA") continue;
      if (!["STRING", "HEREDOC", "BOOL", "NUMBER", "FLOAT", "LBRACE", "LBRACK"].includes(token.kind)) {
        throw this.mistake(token, `unexpected token while parsing list: ${token.kind}`, NEEDS_QUOTES);
      }
      items.push(this.value(token));
      if (token.kind !== "LBRACK" && !this.at("COMMA") && !this.at("RBRACK")) {
        const message = `error parsing list, expected comma or list end, got: ${this.next.kind}`;
        throw this.mistake(this.next, message, "A comma or the closing ] should come first.");
      }
    }
    this.depth.leave(outer);
    return { kind: "tuple", items, range: this.rangeFrom(open.start) };
  }

  private at(kind: Token["kind"]): boolean {
    return this.next.kind === kind;
  }

  private read(): Token {
    const token = this.next;
    this.end = token.end;
    this.next = tokenAt(this.text, token.end);
    return token;
  }

  private rangeOf({ start, end }: Token): Range {
    return { file: this.file, start, end };
  }

  private rangeFrom(start: number): Range {
    return { file: this.file, start, end: this.end };
  }

  private mistake(token: Token, message: string, detail: string): Mistake {
    return mistakeAt(this.text, token.start, message, detail);
  }
}
