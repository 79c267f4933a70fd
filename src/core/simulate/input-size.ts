import { checkLimit, LIMITS, type Files } from "../base/index.ts";
import { ParseMemo } from "../syntax/index.ts";
import { isSourceFile, STATE_FILE } from "./scenario.ts";

/** Memory goes by tokens, not by characters, and this counts about as many as any of the parsers would find. */
const TOKEN = /\w+|[^ \t]/g;

const counts = new ParseMemo<number>();

/** Refuses what is too large to parse, before it is parsed. */
export function checkInputSize(files: Files): void {
  checkLimit("inputSize", lengthOf([...files.values()]));
  const sources = [...files].filter(([path]) => isSourceFile(path) && path !== STATE_FILE);
  if (lengthOf(sources.map(([, text]) => text)) <= LIMITS.sourceSize.most) return;
  let tokens = 0;
  for (const [path, text] of sources)
    checkLimit("sourceSize", (tokens += counts.get(path, text, () => tokensIn(text))));
}

function tokensIn(text: string): number {
  let tokens = 0;
  TOKEN.lastIndex = 0;
  while (TOKEN.test(text)) checkLimit("sourceSize", ++tokens);
  return tokens;
}

function lengthOf(texts: readonly string[]): number {
  return texts.reduce((size, text) => size + text.length, 0);
}
