import { checkLimit, LIMITS, parsedOnce, type Files } from "../base/index.ts";
import { isSourceFile, STATE_FILE } from "./scenario.ts";

const IS_IN_WORD = Array.from({ length: 128 }, (_, code) => /\w/.test(String.fromCharCode(code)));
const [TAB, SPACE] = [9, 32];

/** Refuses what is too large to parse, before it is parsed. */
export function checkInputSize(files: Files): void {
  checkLimit("inputSize", lengthOf([...files.values()]));
  const sources = [...files].filter(([path]) => isSourceFile(path) && path !== STATE_FILE);
  if (lengthOf(sources.map(([, text]) => text)) <= LIMITS.sourceSize.most) return;
  let tokens = 0;
  for (const [path, text] of sources)
    checkLimit("sourceSize", (tokens += parsedOnce(files, path, "tokens", () => tokensIn(text))));
}

/**
 * Memory goes by tokens, not by characters. Words and other marks are about as many as any of the parsers would find.
 * They are counted after each keystroke, for which a regular expression is several times too slow.
 */
function tokensIn(text: string): number {
  let tokens = 0;
  let wasInWord = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isInWord = code < IS_IN_WORD.length && IS_IN_WORD[code]!;
    if (isInWord ? !wasInWord : code !== SPACE && code !== TAB) tokens++;
    wasInWord = isInWord;
  }
  return tokens;
}

function lengthOf(texts: readonly string[]): number {
  return texts.reduce((size, text) => size + text.length, 0);
}
