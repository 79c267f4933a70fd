import { goQuote, utf8Bytes } from "../../base/index.ts";
import { textFunction } from "../arguments.ts";
import { cannotSimulate, refuse, type Family } from "../builtin.ts";
import { binaryText, fromBase64, fromUtf8, toBase64 } from "../bytes.ts";

/** Each direction gives undefined for what the character set cannot express. */
interface Charset {
  readonly encode: (text: string) => Uint8Array | undefined;
  readonly decode: (bytes: Uint8Array) => string | undefined;
}

const LATIN = binaryText(Uint8Array.from({ length: 256 }, (_, code) => code));
const UNDEFINED = "\uFFFD";
const WINDOWS = `${LATIN.slice(0, 0x80)}€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ${LATIN.slice(0xa0)}`;

function singleByte(characters: string): Charset {
  return {
    encode(text) {
      const codes = text.split("").map((character) => (character === UNDEFINED ? -1 : characters.indexOf(character)));
      return codes.includes(-1) ? undefined : Uint8Array.from(codes);
    },
    decode: (bytes) => Array.from(bytes, (code) => characters[code] ?? UNDEFINED).join(""),
  };
}

function utf16(littleEndian: boolean): Charset {
  return {
    encode(text) {
      const view = new DataView(new ArrayBuffer(text.length * 2));
      for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
      return new Uint8Array(view.buffer);
    },
    decode(bytes) {
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      const unit = (_: unknown, at: number): string => String.fromCharCode(view.getUint16(at * 2, littleEndian));
      const text = Array.from({ length: bytes.length >> 1 }, unit).join("");
      return bytes.length % 2 === 1 || /\p{Surrogate}/u.test(text) ? undefined : text;
    },
  };
}

/** Written big-endian after a byte order mark, and read as its mark says. */
const MARKED_UTF_16: Charset = {
  encode: (text) => utf16(false).encode(`\uFEFF${text}`),
  decode: (bytes) =>
    utf16(bytes[0] === 0xff && bytes[1] === 0xfe)
      .decode(bytes)
      ?.replace(/^\uFEFF/, ""),
};

const CHARSETS: readonly (readonly [RegExp, Charset])[] = [
  [/^(utf-8|csutf8)$/i, { encode: utf8Bytes, decode: fromUtf8 }],
  [/^utf-16$/i, MARKED_UTF_16],
  [/^utf-16le$/i, utf16(true)],
  [/^utf-16be$/i, utf16(false)],
  [/^(iso[-_]8859-1|latin1|l1)$/i, singleByte(LATIN)],
  [/^us(-ascii)?$/i, singleByte(LATIN.slice(0, 0x80))],
  [/^windows-1252$/i, singleByte(WINDOWS)],
];

/** The families of the other names that Terraform knows. */
const NOT_MODELLED =
  /^(iso|windows-|ibm|cp\d|cs|latin|l\d|koi8|gb|big5|euc-|shift_jis|ms|hz-|mac|ecma|ansi|arabic|cyrillic|greek|hebrew)/i;

function charsetNamed(name: string): Charset {
  const found = CHARSETS.find(([pattern]) => pattern.test(name.trim()));
  if (found) return found[1];
  if (!NOT_MODELLED.test(name)) refuse(`${goQuote(name)} is not the IANA name of a character encoding`, 1);
  return cannotSimulate(
    `whyplan has no table for ${goQuote(name)}. It knows UTF-8, UTF-16, ISO-8859-1, US-ASCII and Windows-1252.`,
  );
}

export const FUNCTIONS: Family = {
  textencodebase64: textFunction(["string", "encoding"], ([text, name], { work }) => {
    work.budget.spend(text.length);
    return toBase64(charsetNamed(name).encode(text) ?? refuse(`it holds characters that ${name} lacks`, 0));
  }),
  textdecodebase64: textFunction(["source", "encoding"], ([source, name], { work }) => {
    work.budget.spend(source.length);
    const text = charsetNamed(name).decode(fromBase64(source) ?? refuse("it is not Base64", 0));
    return text === undefined || text.includes(UNDEFINED) ? refuse(`its bytes are not valid ${name}`, 0) : text;
  }),
};
