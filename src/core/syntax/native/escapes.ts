import type { Cursor } from "./cursor.ts";
import type { Token } from "./token.ts";

const SIMPLE = new Map(Object.entries({ n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" }));
const QUOTED_ESCAPE = /\$\$\{|%%\{|\\(?:u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|[^])/gu;
const DOUBLED_SIGN = /\$\$\{|%%\{/g;

/** The text that a literal token stands for. Outside quotes, backslashes are ordinary. */
export function unescape(cursor: Cursor, token: Token): string {
  const text = cursor.textOf(token);
  if (!/[\\{]/.test(text)) return text;
  return text.replaceAll(token.kind === "text" ? DOUBLED_SIGN : QUOTED_ESCAPE, (escape: string, offset: number) => {
    if (!escape.startsWith("\\")) return escape.slice(1);
    const character = SIMPLE.get(escape[1]!) ?? unicodeCharacter(escape);
    if (character !== undefined) return character;
    const start = token.start + offset;
    const detail = /[uU]/.test(escape[1]!)
      ? "\\u takes four hexadecimal digits and \\U takes eight, and they must name a Unicode character."
      : `${escape} is not an escape. For a backslash, as in a regular expression or a Windows path, write two.`;
    cursor.report("Invalid escape sequence", detail, { start, end: start + escape.length });
    return escape;
  });
}

function unicodeCharacter(escape: string): string | undefined {
  if (escape.length !== (escape[1] === "u" ? 6 : 10)) return undefined;
  const code = Number.parseInt(escape.slice(2), 16);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return isSurrogate || code > 0x10ffff ? undefined : String.fromCodePoint(code);
}
