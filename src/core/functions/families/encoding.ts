import { goQuote, utf8Bytes } from "../../base/index.ts";
import { textFunction } from "../arguments.ts";
import { refuse, type Family } from "../builtin.ts";
import { binaryText, fromBase64, fromUtf8, toBase64 } from "../bytes.ts";

/** These go through their text a byte at a time. */
function bytewise(compute: (text: string) => string): Family[string] {
  return textFunction(["str"], ([text], { work }) => {
    work.budget.spend(text.length);
    return compute(text);
  });
}

function escapeInQuery(byte: string): string {
  return byte === " " ? "+" : `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

export const ENCODINGS: Family = {
  base64encode: bytewise((text) => toBase64(utf8Bytes(text))),
  base64decode: bytewise((text) => {
    const bytes = fromBase64(text) ?? refuse(`${goQuote(text)} is not Base64`);
    return fromUtf8(bytes) ?? refuse("the decoded bytes are not UTF-8 text");
  }),
  urlencode: bytewise((text) => binaryText(utf8Bytes(text)).replaceAll(/[^\w.~-]/g, escapeInQuery)),
  urldecode: bytewise((text) => {
    try {
      return decodeURIComponent(text.replaceAll("+", " "));
    } catch {
      return refuse(`${goQuote(text)} is not URL-encoded text`);
    }
  }),
};
