import type { Files } from "../base/index.ts";

/**
 * Ranges point into a text with plain line ends, but from 0.12 a heredoc keeps those that it was saved with. So a file
 * with both CRLF and a heredoc is parsed as saved, and its ranges are then moved to the plain text.
 */
export function parseAsSaved<Result>(files: Files, file: string, parse: (text: string) => Result): Result {
  const saved = files.saved?.get(file);
  if (!saved?.includes("\r\n") || !saved.includes("<<")) return parse(files.get(file)!);
  const text = saved.replace(/^\uFEFF/, "").replaceAll(/\r(?!\n)/g, "\n");
  const plainOffsets = new Uint32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) plainOffsets[at + 1] = plainOffsets[at]! + (text[at] === "\r" ? 0 : 1);

  const moved = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(moved);
    if ("start" in part && "end" in part)
      return { ...part, start: plainOffsets[part.start as number], end: plainOffsets[part.end as number] };
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, moved(inner)]));
  };
  return moved(parse(text)) as Result;
}
