import { byteLength } from "../../base/index.ts";

const TOKEN =
  /[ \t\r\n]*(?:("(?:[^"\\\0-\x1f]|\\["\\/bfnrtu])*")|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)|([^]|$))/uy; // oxlint-disable-line no-control-regex

/** What is expected next, in the words that Go has for finding something else there. */
const VALUE = "looking for beginning of value";
const KEY = "looking for beginning of object key string";
const COLON = "after object key";
const AFTER: Readonly<Record<string, string>> = {
  "}": "after object key:value pair",
  "]": "after array element",
  "": "after top-level value",
};

/** Why Go's encoding/json refuses a text, which providers pass on in their errors. `offset` counts the bytes that it had read. */
export function goJsonError(text: string): { reason: string; offset: number } | undefined {
  const closers: string[] = [];
  let [wanted, justOpened] = [VALUE, false];
  for (TOKEN.lastIndex = 0; ;) {
    const start = TOKEN.lastIndex;
    const [whole, string, scalar, sign] = TOKEN.exec(text)!;
    const closer = closers.at(-1) ?? "";
    const isAfter = wanted === AFTER[closer];
    if (sign === "") return isAfter && !closer ? undefined : unexpected(text, text.length, wanted);
    if (sign === closer && (isAfter || justOpened)) {
      closers.pop();
      wanted = AFTER[closers.at(-1) ?? ""]!;
    } else if (wanted === VALUE && (sign === "{" || sign === "[")) {
      closers.push(sign === "{" ? "}" : "]");
      wanted = sign === "{" ? KEY : VALUE;
    } else if (wanted === VALUE && (string ?? scalar)) wanted = AFTER[closer]!;
    else if (wanted === KEY && string) wanted = COLON;
    else if (wanted === COLON && sign === ":") wanted = VALUE;
    else if (isAfter && closer && sign === ",") wanted = closer === "}" ? KEY : VALUE;
    else return unexpected(text, start + whole.length - whole.trimStart().length, wanted);
    justOpened = sign === "{" || sign === "[";
  }
}

function unexpected(text: string, start: number, wanted: string): { reason: string; offset: number } {
  const rest = text.slice(start);
  const literal = wanted === VALUE && ["true", "false", "null"].find((word) => word[0] === rest[0]);
  const inString = rest[0] === '"' && (wanted === VALUE || wanted === KEY);
  const at = literal
    ? Array.from(literal).findIndex((letter, index) => letter !== rest[index])
    : inString
      ? rest.search(/[\t\r\n]|$/)
      : 0;
  const place = literal
    ? `in literal ${literal} (expecting '${literal[at]}')`
    : inString
      ? "in string literal"
      : wanted;
  const character = rest[at] ?? (literal ? " " : undefined);
  const shown =
    character === '"'
      ? character
      : JSON.stringify(character ?? "")
          .slice(1, -1)
          .replace("'", "\\'");
  const reason = character ? `invalid character '${shown}' ${place}` : "unexpected end of JSON input";
  return { reason, offset: byteLength(text.slice(0, start + at + 1)) };
}
