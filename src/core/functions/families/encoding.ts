import { strFromU8, strToU8 } from "fflate";
import { goQuote } from "../../base/index.ts";
import { textFunction } from "../arguments.ts";
import { refuse, type Family } from "../builtin.ts";
import { fromBase64, fromUtf8, percentEscape, toBase64 } from "../bytes.ts";

export const ENCODINGS: Family = {
  base64encode: textFunction(["str"], ([text]) => toBase64(strToU8(text))),
  base64decode: textFunction(["str"], ([text]) => {
    const bytes = fromBase64(text) ?? refuse(`${goQuote(text)} is not Base64`);
    return fromUtf8(bytes) ?? refuse("the decoded bytes are not UTF-8 text");
  }),
  urlencode: textFunction(["str"], ([text]) =>
    strFromU8(strToU8(text), true)
      .replaceAll(/[^\w.~ -]/g, percentEscape)
      .replaceAll(" ", "+"),
  ),
  urldecode: textFunction(["str"], ([text]) => {
    try {
      return decodeURIComponent(text.replaceAll("+", " "));
    } catch {
      return refuse(`${goQuote(text)} is not URL-encoded text`);
    }
  }),
};
