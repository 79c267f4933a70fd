import { base64nopad } from "@scure/base";
import { strictUtf8Text } from "../../base/index.ts";

export interface Base64Text {
  readonly start: number;
  readonly end: number;
  readonly decoded: string;
}

/** The stretches of a text that are other text in Base64, as in user data or a Kubernetes secret. */
export function base64TextsIn(text: string): Base64Text[] {
  const found: Base64Text[] = [];
  for (const { 0: run, index: start } of text.matchAll(/(?<!\\)[A-Za-z\d+/]{6}(?:[A-Za-z\d+/]+={0,2}|==)/g)) {
    // Most long words are ruled out here, which is much quicker than to decode them.
    if (run.length % 4 === 1 || !/^[C-Za-fw-z\d]/.test(run) || !/.[A-Z]/.test(run)) continue;
    const decoded = decodedText(run.replaceAll("=", ""));
    if (decoded !== undefined && !/[^\P{Cc}\n\r\t]/u.test(decoded))
      found.push({ start, end: start + run.length, decoded });
  }
  return found;
}

function decodedText(run: string): string | undefined {
  try {
    return strictUtf8Text(base64nopad.decode(run));
  } catch {
    return undefined;
  }
}
