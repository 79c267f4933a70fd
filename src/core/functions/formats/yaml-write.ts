import { byteLength, checkLimit } from "../../base/index.ts";
import { formatNumber, isRecord, isSequence, type Value } from "../../values/index.ts";

const WIDTH = 80;
const LONGEST_PLAIN_KEY = 128;
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPED = /["\\\n\u2028\u2029]|[^ -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, at) => [character, '0abtnvfre"\\NLP'[at]!]),
);

/** As Terraform's emitter writes: every string quoted and folded at 80 columns, unless it has lines and can be a block. */
export function writeYaml(value: Value): string {
  const writer = new Writer();
  writer.node(value, 0, false);
  writer.startLine(0);
  // Nothing closes a bare word, so the document's end is marked.
  const bare = value.kind === "null" || value.kind === "number" || value.kind === "bool";
  return writer.text + (bare ? "...\n" : "");
}

class Writer {
  text = "";
  private column = 0;
  /** The line holds only indentation and dashes so far, so a nested collection may start on it. */
  private blank = true;
  private spaced = true;

  private write(text: string, blank: boolean = false): void {
    this.text += text;
    checkLimit("stringSize", this.text.length);
    this.column += text.length;
    this.blank &&= blank;
  }

  private word(text: string, blank: boolean = false): void {
    this.write(this.spaced ? text : ` ${text}`, blank);
    this.spaced = false;
  }

  private endLine(): void {
    this.text += "\n";
    this.column = 0;
    this.blank = true;
  }

  startLine(indent: number): void {
    if (!this.blank || this.column > indent) this.endLine();
    this.write(" ".repeat(indent - this.column), true);
    this.spaced = true;
  }

  /** `indent` is for the node's own lines. A list that follows its key is not indented. */
  node(value: Value, indent: number, afterKey: boolean): void {
    if (isSequence(value) && value.items.length > 0) {
      const dashes = afterKey ? indent - 2 : indent;
      for (const item of value.items) this.entry("-", item, dashes);
    } else if (isRecord(value) && value.entries.size > 0) {
      for (const [key, entry] of value.entries) this.pair(key, entry, indent);
    } else if (value.kind === "string") this.string(value.value, indent || 2);
    else if (value.kind === "number") this.word(formatNumber(value.value));
    else
      this.word(
        value.kind === "bool" ? String(value.value) : isSequence(value) ? "[]" : isRecord(value) ? "{}" : "null",
      );
  }

  private entry(indicator: string, value: Value, indent: number): void {
    this.startLine(indent);
    this.word(indicator, true);
    this.node(value, indent + 2, false);
  }

  private pair(key: string, value: Value, indent: number): void {
    this.startLine(indent);
    if (/[\r\n\x85\u2028\u2029]/.test(key) || byteLength(key) > LONGEST_PLAIN_KEY) {
      this.word("?", true);
      this.string(key, indent + 2);
      this.entry(":", value, indent);
    } else {
      this.word(`"${escaped(key)}":`);
      this.node(value, indent + 2, true);
    }
  }

  private string(text: string, indent: number): void {
    if (text.includes("\n") && !/ (\n|$)/.test(text) && !UNPRINTABLE.test(text)) this.block(text, indent);
    else this.quoted(text, indent);
  }

  private block(text: string, indent: number): void {
    const ending = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
    this.word(`|${/^[ \n]/.test(text) ? 2 : ""}${ending}`);
    for (const line of text.split("\n")) {
      this.endLine();
      if (line !== "") this.write(" ".repeat(indent) + line);
    }
  }

  /** A line breaks at the first space past the width. A space that then starts the next line is escaped. */
  private quoted(text: string, indent: number): void {
    this.word('"');
    const words = text.split(" ");
    for (const [at, word] of words.entries()) {
      const last = at === words.length - 1;
      if (at > 0 && words[at - 1] !== "" && this.column > WIDTH && !(last && word === "")) {
        this.startLine(indent);
        this.write(word === "" ? "\\" : "");
      } else if (at > 0) this.write(" ");
      this.write(escaped(word));
    }
    this.write('"');
  }
}

function escaped(text: string): string {
  return text.replaceAll(ESCAPED, (character) => {
    const code = character.codePointAt(0)!;
    const [letter, width] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
    return `\\${ESCAPES.get(character) ?? letter + code.toString(16).toUpperCase().padStart(width, "0")}`;
  });
}
