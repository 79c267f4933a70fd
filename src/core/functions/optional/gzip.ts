import CRC32 from "crc-32";
import { Gunzip } from "fflate";
import { concatBytes } from "@noble/hashes/utils.js";
import { checkLimit, LimitExceeded, utf8Bytes, type Work } from "../../base/index.ts";
import { textFunction } from "../arguments.ts";
import { refuse, type Family } from "../builtin.ts";
import { fromBase64, fromUtf8, toBase64 } from "../bytes.ts";
import { deflate, type Manner } from "../formats/deflate.ts";

/** Deflate, with no name, no time and no known system. */
const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);
const SLICE = 1024;

function littleEndian(number: number): Uint8Array {
  return Uint8Array.of(number, number >> 8, number >> 16, number >> 24);
}

/** Fed in slices, so that a small input cannot swell past the limit before it is noticed. */
function gunzip(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((piece) => {
    checkLimit("stringSize", (size += piece.length));
    pieces.push(piece);
  });
  try {
    for (let at = 0; at <= bytes.length; at += SLICE)
      stream.push(bytes.subarray(at, at + SLICE), at + SLICE > bytes.length);
  } catch (thrown) {
    if (thrown instanceof LimitExceeded) throw thrown;
    refuse("the bytes are not in gzip form");
  }
  return concatBytes(...pieces);
}

export function gzip(bytes: Uint8Array, { budget }: Pick<Work, "budget">, manner: Manner): Uint8Array {
  budget.spend(2000 + bytes.length * 10);
  const packed = Uint8Array.from(deflate(bytes, (units) => budget.spend(units), manner));
  return concatBytes(HEADER, packed, littleEndian(CRC32.buf(bytes)), littleEndian(bytes.length));
}

export const FUNCTIONS: Family = {
  base64gzip: textFunction(["str"], ([text], { work }) => toBase64(gzip(utf8Bytes(text), work, "flushed"))),
  base64gunzip: textFunction(["str"], ([text]) => {
    const bytes = fromBase64(text) ?? refuse("the text is not Base64");
    const isGzip = bytes.length >= HEADER.length && bytes[0] === HEADER[0];
    return (
      fromUtf8(isGzip ? gunzip(bytes) : refuse("the bytes are not in gzip form")) ??
      refuse("the unpacked bytes are not UTF-8 text")
    );
  }),
};
