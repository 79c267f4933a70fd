import { concatBytes } from "@noble/hashes/utils.js";
import CRC32 from "crc-32";
import { utf8Bytes, type Work } from "../../base/index.ts";
import { deflate } from "../../functions/formats/deflate.ts";

export interface Member {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** The archive provider gives every file the time zero, which the format's seven bits for the year turn into 2049. */
const YEAR_ZERO = 0x8a21;
const REGULAR_FILE = 0o100000;
const [SIZES_FOLLOW, UTF8_NAME] = [0x8, 0x800];

/** Little-endian fields of two bytes each. `wide` makes two of them. */
function fields(...numbers: number[]): Uint8Array {
  return Uint8Array.from(numbers.flatMap((number) => [number, number >> 8]));
}

const wide = (number: number): number[] => [number, number >>> 16];
const signature = (kind: number): number[] => [0x4b50, kind];

/**
 * Compresses the members once, and gives a function that writes the very bytes that Go's archive/zip does. A plan shows
 * their hash, so no other zip writer would do. A member without a mode is one that was never a file.
 */
export function zipper(
  members: readonly Member[],
  work: Work,
): (modeOf: (member: Member) => number | undefined) => Uint8Array {
  const packed = members.map(({ bytes }) =>
    Uint8Array.from(deflate(bytes, (units) => work.budget.spend(units), "zip")),
  );
  return (modeOf) => {
    const [files, directory]: [Uint8Array[], Uint8Array[]] = [[], []];
    let offset = 0;
    for (const [index, member] of members.entries()) {
      const [name, mode, data] = [utf8Bytes(member.name), modeOf(member), packed[index]!];
      const flags = SIZES_FOLLOW | (name.length > member.name.length ? UTF8_NAME : 0);
      const common = [20, flags, 8, 0, mode === undefined ? 0 : YEAR_ZERO];
      const sizes = [CRC32.buf(member.bytes), data.length, member.bytes.length].flatMap(wide);
      const header = fields(...signature(0x0403), ...common, ...sizes.map(() => 0), name.length, 0);
      const file = concatBytes(header, name, data, fields(...signature(0x0807), ...sizes));
      const [system, attributes] = mode === undefined ? [0, [0, 0]] : [3, [mode & 0o200 ? 0 : 1, REGULAR_FILE | mode]];
      const listed = [20 | (system << 8), ...common, ...sizes, name.length, 0, 0, 0, 0, ...attributes, ...wide(offset)];
      files.push(file);
      directory.push(fields(...signature(0x0201), ...listed), name);
      offset += file.length;
    }
    const listing = concatBytes(...directory);
    const end = [0, 0, members.length, members.length, ...wide(listing.length), ...wide(offset), 0];
    return concatBytes(...files, listing, fields(...signature(0x0605), ...end));
  };
}
