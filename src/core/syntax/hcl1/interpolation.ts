import { checkLimit, goQuote, type Range } from "../../base/index.ts";
import { Depth } from "../bounds.ts";
import { PRECEDENCE } from "../precedence.ts";
import type { BinaryOperator, Expression, Step, Unquoted } from "../tree.ts";
import { Mistake } from "./mistake.ts";
import { matchAt, placeOf } from "./scanner.ts";

/** A name takes in its dots, dashes and splats, so `a.b-1` is one name, not a subtraction. */
const TOKEN = /[\p{L}_](?:[\p{L}\p{N}\p{M}_.-]|(?<=\.)\*(?=\.))*|\d+(?:\.\d+)?|[=!<>]=|&&|\|\||[^]|$/uy;
const SPACE = /[ \t\r\n]*/y;
const TEXT = /(?:\$\$|\$(?!\{)|[^$]+)*/y;
const QUOTED_TEXT = /(?:\$\$|\$(?!\{)|\\["\\]?|[^$"\\]+)*/y;
const QUOTED_ESCAPES = new Map(Object.entries({ $$: "$", "\\\\": "\\", '\\"': '"', "\\n": "\n" }));

/** Reads the `${ }` in a string. A reference becomes a traversal of attribute steps, even `*` and `0`. */
export function parseInterpolations(unquoted: Unquoted, range: Range): Expression {
  if (!unquoted.text.includes("$")) return { kind: "string", value: unquoted.text, range };
  return Object.assign(new InterpolationParser(unquoted, range.file).sequence(false), { range, unquoted });
}

class InterpolationParser {
  private readonly text: string;
  private readonly offsets: readonly number[];
  private readonly file: string;
  private readonly depth = new Depth();
  private at = 0;

  constructor({ text, offsets }: Unquoted, file: string) {
    this.text = text;
    this.offsets = offsets;
    this.file = file;
  }

  /** `(text | ${ expression })*`, to the end or, if quoted, past the closing quote. */
  sequence(quoted: boolean): Expression {
    const start = quoted ? this.at - 1 : this.at;
    const parts: Expression[] = [];
    let interpolates = false;
    for (; ; interpolates = true) {
      this.addText(parts, quoted);
      if (!this.text.startsWith("${", this.at)) break;
      this.at += 2;
      parts.push(this.expression());
      this.expect("}");
    }
    if (quoted) this.expect('"');
    const range = this.rangeFrom(start);
    const [first = { kind: "string", value: "", range } as const] = parts;
    if (!interpolates) return { ...first, range };
    return parts.length === 1 ? { kind: "wrap", inner: first, range } : { kind: "template", parts, range };
  }

  private addText(parts: Expression[], quoted: boolean): void {
    const start = this.at;
    const written = matchAt(quoted ? QUOTED_TEXT : TEXT, this.text, start)!;
    this.at += written.length;
    if (quoted && this.at === this.text.length) {
      throw this.mistake(start, `expected "\${" but found invalid sequence ${goQuote(written)}`);
    }
    const value = written.replaceAll(quoted ? /\$\$|\\[^]/g : /\$\$/g, (escape: string, offset: number) => {
      const meaning = QUOTED_ESCAPES.get(escape);
      if (meaning === undefined) throw this.mistake(start + offset, "invalid backslash escape sequence");
      return meaning;
    });
    if (written !== "") parts.push({ kind: "string", value, range: this.rangeFrom(start) });
  }

  /** `binary (? expression : expression)?` */
  private expression(): Expression {
    const outer = this.depth.enter();
    const start = this.nextStart();
    let result = this.binary(1);
    if (this.take("?")) {
      const whenTrue = this.expression();
      this.expect(":", ":");
      const whenFalse = this.expression();
      result = { kind: "conditional", condition: result, whenTrue, whenFalse, range: this.rangeFrom(start) };
    }
    this.depth.leave(outer);
    return result;
  }

  private binary(least: number): Expression {
    const start = this.nextStart();
    let left = this.term();
    for (let precedence; (precedence = PRECEDENCE.get(this.peek()) ?? 0) >= least;) {
      const operator = this.read() as BinaryOperator;
      const right = this.binary(precedence + 1);
      this.depth.link();
      left = { kind: "binary", operator, left, right, range: this.rangeFrom(start) };
    }
    return left;
  }

  private term(): Expression {
    const start = this.nextStart();
    if (!/^[\p{L}_\d"(-]|^!$/u.test(this.peek())) throw this.unexpected("expression");
    const token = this.read();
    if (token === '"') return this.sequence(true);
    if (token === "(") {
      const inner = this.expression();
      this.expect(")");
      return { kind: "parentheses", inner, range: this.rangeFrom(start) };
    }
    if (token === "-" || token === "!") {
      const outer = this.depth.enter();
      const operand = this.term();
      this.depth.leave(outer);
      return { kind: "unary", operator: token, operand, range: this.rangeFrom(start) };
    }
    const range = this.rangeFrom(start);
    if (token === "true" || token === "false") return { kind: "bool", value: token === "true", range };
    if (/^\d/.test(token)) return this.number(token, start);
    return this.peek() === "(" ? this.call(token, start) : this.reference(token, start);
  }

  private number(text: string, start: number): Expression {
    if (!text.includes(".") && (text.length > 100 || BigInt(text) >= 2n ** 63n)) {
      throw this.mistake(start, `invalid integer: strconv.Atoi: parsing "${text}": value out of range`);
    }
    return { kind: "number", text, range: this.rangeFrom(start) };
  }

  private call(name: string, start: number): Expression {
    const nameRange = this.rangeFrom(start);
    this.read();
    const openRange = this.rangeFrom(this.at - 1);
    const args: Expression[] = [];
    while (this.peek() !== ")") {
      args.push(this.expression());
      if (!this.take(",")) break;
    }
    this.expect(")");
    const closeRange = this.rangeFrom(this.at - 1);
    return {
      kind: "call",
      name,
      args,
      expandFinal: false,
      nameRange,
      openRange,
      closeRange,
      range: this.rangeFrom(start),
    };
  }

  /** Only a name can be indexed, and only once. */
  private reference(name: string, start: number): Expression {
    const [root = "", ...names] = name.split(".");
    checkLimit("nesting", names.length);
    let end = start + root.length;
    const rootRange = this.rangeFrom(start, end);
    const steps = names.map((step): Step => ({
      kind: "attribute",
      name: step,
      range: this.rangeFrom(end, (end += step.length + 1)),
    }));
    const collection: Expression = { kind: "traversal", root, rootRange, steps, range: this.rangeFrom(start) };
    const open = this.nextStart();
    if (!this.take("[")) return collection;
    const key = this.expression();
    this.expect("]");
    return { kind: "index", collection, key, bracketRange: this.rangeFrom(open), range: this.rangeFrom(start) };
  }

  private nextStart(): number {
    return this.at + matchAt(SPACE, this.text, this.at)!.length;
  }

  /** Empty at the end. */
  private peek(): string {
    return matchAt(TOKEN, this.text, this.nextStart())!;
  }

  private read(): string {
    const token = this.peek();
    this.at = this.nextStart() + token.length;
    return token;
  }

  private take(token: string): boolean {
    return this.peek() === token && this.read() === token;
  }

  private expect(token: string, name = `"${token}"`): void {
    if (!this.take(token)) throw this.unexpected(name);
  }

  private rangeFrom(start: number, end = this.at): Range {
    return { file: this.file, start: this.offsets[start]!, end: this.offsets[end]! };
  }

  private unexpected(wanted: string): Mistake {
    return this.mistake(this.nextStart(), `expected ${wanted} but found ${describeToken(this.peek())}`);
  }

  private mistake(at: number, message: string): Mistake {
    const detail = "The line and column count from the start of this string. To keep a ${ as text, write $${.";
    return new Mistake(`parse error at ${placeOf(this.text, at)}: ${message}`, detail, this.offsets[at]!);
  }
}

function describeToken(token: string): string {
  if (token === "") return "end of string";
  if (token === '"') return "opening quote";
  if (/^\d/.test(token)) return `${token.includes(".") ? "float" : "integer"} ${token}`;
  return /^[\p{L}_()[\],.+*/%?:}!<>-]|^..$/u.test(token) ? goQuote(token) : `invalid sequence ${goQuote(token)}`;
}
