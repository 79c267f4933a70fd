import type { Unquoted } from "../tree.ts";
import { ESCAPE, matchAt, type Token } from "./scanner.ts";

const SIMPLE = new Map(
  Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", '"': '"', "\\": "\\" }),
);

export function unquote(token: Token): Unquoted {
  return token.kind === "HEREDOC" ? unindent(token) : unescape(token);
}

/** Escapes inside `${ }` are left for the interpolation's own parser. */
function unescape({ text: written, start, end }: Token): Unquoted {
  const offsets: number[] = [];
  let text = "";
  let braces = 0;
  for (let at = 1; at < written.length - 1;) {
    const character = written[at]!;
    if (character === "{" && (braces > 0 || written[at - 1] === "$")) braces++;
    else if (character === "}" && braces > 0) braces--;
    const escape = character === "\\" && braces === 0 ? matchAt(ESCAPE, written, at) : undefined;
    text += escape ? meaningOf(escape) : character;
    while (offsets.length < text.length) offsets.push(start + at);
    at += escape?.length ?? 1;
  }
  offsets.push(end - 1);
  return { text, offsets };
}

function meaningOf(escape: string): string {
  const isOctal = /\d/.test(escape[1]!);
  return (
    SIMPLE.get(escape[1]!) ?? String.fromCodePoint(Number.parseInt(escape.slice(isOctal ? 1 : 2), isOctal ? 8 : 16))
  );
}

/** `<<-` takes off the closing marker's indent, but only if every line has it, blank lines included. */
function unindent({ text: written, start }: Token): Unquoted {
  const [opening = "", ...lines] = written.split("\n");
  const isFlush = opening.startsWith("<<-");
  const beforeMarker = lines.pop()!.slice(0, -(opening.length - (isFlush ? 3 : 2)));
  const indent = isFlush && lines.every((line) => line.startsWith(beforeMarker)) ? beforeMarker.length : 0;
  const offsets: number[] = [];
  let text = "";
  let lineStart = start + opening.length + 1;
  for (const line of [...lines.map((whole) => `${whole}\n`), isFlush ? "" : beforeMarker]) {
    text += line.slice(indent);
    for (let column = indent; column < line.length; column++) offsets.push(lineStart + column);
    lineStart += line.length;
  }
  offsets.push(lineStart);
  return { text, offsets };
}
