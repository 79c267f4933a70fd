import { BitWriter, writeBlock, writeStored, type Token } from "./deflate-block.ts";

const WINDOW = 32_768;
const SHORTEST = 4;
const LONGEST = 258;
/** A match this long is taken without trying the next position. */
const TAKEN_AT_ONCE = 16;
/** The shortest match pays only if it is this near. */
const NEAR = 4_096;
const TOKENS_IN_BLOCK = 16_384;

/** Go's default level, with or without a flush before the stream is closed, or the lower level of its zip writer. */
export type Manner = "flushed" | "closed" | "zip";

/**
 * Compresses to the very bytes that Go does. Any deflate library would
 * give a valid stream, but a plan prints these bytes, and each library finds other matches.
 */
export function deflate(bytes: Uint8Array, spend: (units: number) => void, manner: Manner = "flushed"): number[] {
  const writer = new BitWriter();
  const tokens = findTokens(bytes, spend, manner === "zip" ? 32 : 128);
  let start = 0;
  for (let first = 0; first < tokens.length; first += TOKENS_IN_BLOCK) {
    const block = tokens.slice(first, first + TOKENS_IN_BLOCK);
    const end = block.reduce<number>((at, token) => at + (typeof token === "number" ? 1 : token.length), start);
    writeBlock(writer, block, bytes.subarray(start, end));
    start = end;
  }
  if (manner === "flushed") writeStored(writer, new Uint8Array(), false);
  writeStored(writer, new Uint8Array(), true);
  return writer.bytes;
}

/** Lazy matching: a match is put off for one byte, in case a longer one starts there. */
function findTokens(bytes: Uint8Array, spend: (units: number) => void, effort: number): Token[] {
  const earlier = chainPositions(bytes);
  const tokens: Token[] = [];
  const matchAt = (at: number): Match | undefined => longestMatch(bytes, earlier, at, spend, effort);
  for (let at = 0, match = matchAt(0); at < bytes.length;) {
    const next = match && match.length >= TAKEN_AT_ONCE ? undefined : matchAt(at + 1);
    if (match && match.length >= (next?.length ?? 0)) {
      tokens.push(match);
      match = matchAt((at += match.length));
    } else {
      tokens.push(bytes[at++]!);
      match = next;
    }
  }
  return tokens;
}

type Match = Exclude<Token, number>;

/** For each position, the last one before it whose four bytes hash alike, or -1. */
function chainPositions(bytes: Uint8Array): Int32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const latest = new Map<number, number>();
  const earlier = new Int32Array(bytes.length + 1).fill(-1);
  for (let at = 0; at + SHORTEST <= bytes.length; at++) {
    const hash = Math.imul(view.getUint32(at), 0x1e35a7bd) >>> 15;
    earlier[at] = latest.get(hash) ?? -1;
    latest.set(hash, at);
  }
  return earlier;
}

/** `effort` is both the number of tries, and the length of a match that ends the search. */
function longestMatch(
  bytes: Uint8Array,
  earlier: Int32Array,
  at: number,
  spend: (units: number) => void,
  effort: number,
): Match | undefined {
  const most = Math.min(LONGEST, bytes.length - at);
  let best: Match | undefined;
  let from = earlier[at]!;
  for (let tries = effort; tries > 0 && from >= 0 && at - from <= WINDOW; tries--, from = earlier[from]!) {
    let length = 0;
    while (length < most && bytes[from + length] === bytes[at + length]) length++;
    spend(1 + (length >> 4));
    const distance = at - from;
    if (length < SHORTEST || length <= (best?.length ?? 0) || (length === SHORTEST && distance > NEAR)) continue;
    best = { length, distance };
    if (length >= Math.min(effort, most)) break;
  }
  return best;
}
