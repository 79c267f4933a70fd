/** Text as an editor or a shell may have saved it, without its byte order mark and with plain line ends. */
export function cleanText(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replaceAll("\r", "\n");
}

/**
 * The reverse of `cleanText`, after an edit. A heredoc's value depends on its line ends, so each line that the edit left
 * alone keeps its own, and the others take that of the line they replace.
 */
export function withLineEndsOf(saved: string, edited: string): string {
  const mark = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  if (!saved.includes("\r\n")) return mark + cleanText(edited);
  const ends = saved.match(/\r\n?|\n/g)!;
  const [before, after] = [cleanText(saved).split("\n"), cleanText(edited).split("\n")];
  let sharedTail = 0;
  while (sharedTail < Math.min(before.length, after.length) && before.at(-1 - sharedTail) === after.at(-1 - sharedTail))
    sharedTail++;
  const endOf = (line: number): string => {
    const earlier = line >= after.length - sharedTail ? line + before.length - after.length : line;
    return (ends[earlier] ?? ends.at(-1)) === "\r\n" ? "\r\n" : "\n";
  };
  return mark + after.map((text, line) => (line < after.length - 1 ? text + endOf(line) : text)).join("");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Go's order for strings, by UTF-8 bytes. It differs from `<` only where a surrogate meets U+E000 and above. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return a.codePointAt(index)! - b.codePointAt(index)!;
  }
  return a.length - b.length;
}

const ESCAPES = new Map(
  Object.entries({
    "\x07": "a",
    "\b": "b",
    "\f": "f",
    "\n": "n",
    "\r": "r",
    "\t": "t",
    "\v": "v",
    '"': '"',
    "\\": "\\",
  }),
);

const NEEDS_ESCAPE = /[^ !#-[\]-~]/;

/** Go's `%q`. */
export function goQuote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  return `"${text.replaceAll(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, goEscape)}"`;
}

function goEscape(character: string): string {
  const letter = ESCAPES.get(character);
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0)!;
  const [prefix, width] = code < 0x80 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${prefix}${code.toString(16).padStart(width, "0")}`;
}

// Every JavaScript host has these two, but the core is compiled without any host's types.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean; fatal?: boolean },
) => { decode(bytes: Uint8Array): string };

export function utf8Bytes(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

const NOT_ASCII = /[^ -~]/;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

export function byteLength(text: string): number {
  return isAscii(text) ? text.length : utf8Bytes(text).length;
}

export function utf8Text(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/** Undefined if the bytes are not UTF-8. */
export function strictUtf8Text(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { ignoreBOM: true, fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
