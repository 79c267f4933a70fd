import { checkLimit, LIMITS, type Files } from "../base/index.ts";
import { isSourceFile, STATE_FILE } from "./scenario.ts";

/** Memory goes by tokens, not by characters, and this counts about as many as any of the parsers would find. */
const TOKEN = /\w+|[^ \t]/g;

/** Refuses what is too large to parse, before it is parsed. */
export function checkInputSize(files: Files): void {
  checkLimit("inputSize", lengthOf([...files.values()]));
  const sources = [...files].flatMap(([path, text]) => (isSourceFile(path) && path !== STATE_FILE ? [text] : []));
  if (lengthOf(sources) <= LIMITS.sourceSize.most) return;
  let tokens = 0;
  for (const text of sources) {
    TOKEN.lastIndex = 0;
    while (TOKEN.test(text)) checkLimit("sourceSize", ++tokens);
  }
}

function lengthOf(texts: readonly string[]): number {
  return texts.reduce((size, text) => size + text.length, 0);
}
