import { error, type Diagnostic, type Range } from "../../base/index.ts";
import { Depth, MOST_DIAGNOSTICS } from "../bounds.ts";
import type { Expression, ObjectItem, Parsed, StringLiteral } from "../tree.ts";

/** What a JSON string means: a template in HCL 2, text with interpolations in HCL 1. */
export type ReadString = (literal: StringLiteral) => Expression;

const TOKEN = /[ \t\r\n]*("(?:[^"\\\n]|\\.)*"?|[-+.\d][-+.\deE]*|[A-Za-z]\w*|[^]|$)/y;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;
const NO_VALUE = new Map([
  ["}", "Missing JSON value"],
  ["]", "Missing array element value"],
  ["", "Missing value"],
]);

/** JSON as expressions with ranges, repeated names kept. An object or array with a mistake in it is invalid as a whole. */
export function parseJsonValue(file: string, text: string, readString: ReadString): Parsed<Expression> {
  return new JsonParser(file, text, readString).run();
}

class JsonParser {
  private readonly text: string;
  private readonly readString: ReadString;
  private readonly depth = new Depth();
  private readonly diagnostics: Diagnostic[] = [];
  /** The next token, which is empty at the end, and where it is. */
  private token = "";
  private range: Range;

  constructor(file: string, text: string, readString: ReadString) {
    this.text = text;
    this.readString = readString;
    this.range = { file, start: 0, end: 0 };
  }

  run(): Parsed<Expression> {
    this.read();
    const tree = this.value();
    if (this.token !== "" && this.diagnostics.length === 0)
      this.fail("Extraneous data after value", "The JSON value is complete before this.");
    return { tree, diagnostics: this.diagnostics };
  }

  /** Moves on, and returns the range of the token that it leaves. */
  private read(): Range {
    const left = this.range;
    TOKEN.lastIndex = left.end;
    this.token = TOKEN.exec(this.text)![1]!;
    this.range = { file: left.file, start: TOKEN.lastIndex - this.token.length, end: TOKEN.lastIndex };
    return left;
  }

  private fail(title: string, detail: string, range = this.range): Expression {
    if (this.diagnostics.length < MOST_DIAGNOSTICS) this.diagnostics.push(error(title, detail, range));
    return { kind: "invalid", diagnostics: [], range };
  }

  private value(): Expression {
    const { token } = this;
    if (token === "{" || token === "[") return this.container(token);
    if (token.startsWith('"')) return this.string();
    if (token === "null") return { kind: "null", range: this.read() };
    if (token === "true" || token === "false") return { kind: "bool", value: token === "true", range: this.read() };
    if (NUMBER.test(token)) return { kind: "number", text: token, range: this.read() };
    if (/^[-+.\d]/.test(token)) return this.fail("Invalid JSON number", `${token} is not a JSON number.`, this.read());
    if (/^[A-Za-z]/.test(token))
      return this.fail("Invalid JSON keyword", "Text and names need double quotes in JSON.", this.read());
    return this.fail(NO_VALUE.get(token) ?? "Invalid start of value", "A JSON value should start here.");
  }

  private string(): Expression {
    let value: string;
    try {
      value = JSON.parse(this.token) as string;
    } catch {
      return this.fail(
        "Invalid JSON string",
        "This string has a wrong escape, or lacks its closing quote.",
        this.read(),
      );
    }
    return { ...this.readString({ kind: "string", value, range: this.range }), range: this.read(), jsonText: value };
  }

  private container(opener: "{" | "["): Expression {
    const outer = this.depth.enter();
    const open = this.read();
    const closer = opener === "{" ? "}" : "]";
    const properties: ObjectItem[] = [];
    const elements: Expression[] = [];
    let sound = true;
    while (sound && this.token !== closer) {
      if (opener === "{") sound = this.addProperty(properties);
      else elements.push(this.value());
      sound &&= this.token === closer || this.separator(opener, closer, open);
    }
    this.depth.leave(outer);
    if (!sound) return { kind: "invalid", diagnostics: [], range: open };
    const range = { ...open, end: this.read().end };
    return opener === "{" ? { kind: "object", items: properties, range } : { kind: "tuple", items: elements, range };
  }

  private addProperty(properties: ObjectItem[]): boolean {
    const key = this.value();
    if (key.jsonText === undefined) this.fail("Invalid object property name", "A name must be a string.", key.range);
    else if (this.token === ":") {
      this.read();
      properties.push({ key, value: this.value() });
      return true;
    } else {
      const title = this.token === "}" || this.token === "," ? "Missing object value" : "Missing property value colon";
      this.fail(title, "In JSON, a colon and a value follow each name.");
      this.skipPast("{", "}");
    }
    return false;
  }

  private separator(opener: string, closer: string, open: Range): boolean {
    const found = this.token;
    if (found === ",") {
      const comma = this.read();
      if (this.token !== closer) return true;
      this.fail(
        `Trailing comma in ${closer === "}" ? "object" : "array"}`,
        "JSON allows no comma after the last item.",
        comma,
      );
    } else if (found === "") this.fail("Unclosed object", "This bracket is never closed.", open);
    else if (found === "}") this.fail("Mismatched brackets", "An array closes with ].", this.read());
    else if (found === "]") this.fail("Mismatched braces", "An object closes with }.", this.read());
    else {
      // Both the misspelling and the place, just after the object or array, are Terraform's.
      this.skipPast(opener, closer);
      this.fail("Missing attribute seperator comma", "Two items before this have no comma between them.");
    }
    return false;
  }

  private skipPast(opener: string, closer: string): void {
    for (let open = 1; open > 0 && this.token !== ""; this.read()) {
      if (this.token === opener) open++;
      else if (this.token === closer) open--;
    }
  }
}
