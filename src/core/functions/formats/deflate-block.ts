/** A literal byte, or a repeat of earlier bytes. The block format is RFC 1951's. */
export type Token = number | { readonly length: number; readonly distance: number };

export class BitWriter {
  readonly bytes: number[] = [];
  private free = 0;

  /** Lowest bit first. */
  write(bits: number, count: number): void {
    for (let index = 0; index < count; index++) {
      if (this.free === 0) this.bytes.push(0);
      this.free = (this.free + 7) % 8;
      this.bytes[this.bytes.length - 1]! |= ((bits >> index) & 1) << (7 - this.free);
    }
  }

  endByte(): void {
    this.free = 0;
  }
}

/** A symbol of one of the block's alphabets, and the plain bits that follow it. */
interface Coded {
  readonly alphabet: "literal" | "distance" | "header";
  readonly symbol: number;
  readonly extra: number;
  readonly extraBits: number;
}

type Lengths = Readonly<Record<Coded["alphabet"], readonly number[]>>;

const END_OF_BLOCK = 256;
const HEADER_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED: Lengths = {
  literal: Array.from({ length: 288 }, (_, symbol) => (symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8)),
  distance: Array.from({ length: 30 }, () => 5),
  header: [],
};

export function writeStored(writer: BitWriter, bytes: Uint8Array, final: boolean): void {
  writer.write(Number(final), 3);
  writer.endByte();
  writer.write(bytes.length, 16);
  writer.write(~bytes.length, 16);
  for (const byte of bytes) writer.write(byte, 8);
}

/** Writes the smallest of the three forms of a block. A tie goes to fixed codes. */
export function writeBlock(writer: BitWriter, tokens: readonly Token[], bytes: Uint8Array): void {
  const body = [...tokens.flatMap(codeToken), coded("literal", END_OF_BLOCK)];
  // A block without repeats still gets one distance code, which counts towards its size.
  const counted = tokens.every((token) => typeof token === "number") ? [...body, coded("distance", 0)] : body;
  const [literal, distance] = [codeLengths(counted, "literal", 15), codeLengths(counted, "distance", 15)];
  const header = codeRuns([...literal, ...distance]);
  const own: Lengths = { literal, distance, header: codeLengths(header, "header", 7) };
  const listed = HEADER_ORDER.slice(0, Math.max(4, HEADER_ORDER.findLastIndex((symbol) => own.header[symbol]) + 1));
  const fixedSize = 3 + sizeOf(counted, FIXED);
  const ownSize = 17 + 3 * listed.length + sizeOf([...header, ...counted], own);
  if (bytes.length <= 0xffff && (bytes.length + 5) * 8 < Math.min(fixedSize, ownSize)) {
    writeStored(writer, bytes, false);
  } else if (fixedSize <= ownSize) {
    writer.write(2, 3);
    writeSymbols(writer, body, FIXED);
  } else {
    writer.write(4, 3);
    writer.write(literal.length - 257, 5);
    writer.write(distance.length - 1, 5);
    writer.write(listed.length - 4, 4);
    for (const symbol of listed) writer.write(own.header[symbol] ?? 0, 3);
    writeSymbols(writer, [...header, ...body], own);
  }
}

function coded(alphabet: Coded["alphabet"], symbol: number, extra = 0, extraBits = 0): Coded {
  return { alphabet, symbol, extra, extraBits };
}

function codeToken(token: Token): Coded[] {
  if (typeof token === "number") return [coded("literal", token)];
  const length = token.length === 258 ? coded("literal", 285) : codeInRanges("literal", 257, token.length - 3, 2);
  return [length, codeInRanges("distance", 0, token.distance - 1, 1)];
}

/** Ranges double in size after every `2 ** keptBits` symbols. */
function codeInRanges(alphabet: Coded["alphabet"], first: number, amount: number, keptBits: number): Coded {
  const extraBits = Math.max(0, 31 - Math.clz32(amount) - keptBits);
  return coded(alphabet, first + (extraBits << keptBits) + (amount >> extraBits), amount, extraBits);
}

/** The code lengths themselves, with runs shortened. */
function codeRuns(lengths: readonly number[]): Coded[] {
  const symbols: Coded[] = [];
  for (let at = 0; at < lengths.length;) {
    const length = lengths[at]!;
    const most = length === 0 ? 138 : lengths[at - 1] === length ? 6 : 1;
    let run = 1;
    while (run < most && lengths[at + run] === length) run++;
    if (run < 3) symbols.push(coded("header", length));
    else if (length !== 0) symbols.push(coded("header", 16, run - 3, 2));
    else symbols.push(run < 11 ? coded("header", 17, run - 3, 3) : coded("header", 18, run - 11, 7));
    at += run < 3 ? 1 : run;
  }
  return symbols;
}

/** Huffman code lengths of at most `limit` bits, by package-merge, up to the last symbol in use. */
function codeLengths(symbols: readonly Coded[], alphabet: Coded["alphabet"], limit: number): number[] {
  const counts = new Map<number, number>();
  for (const one of symbols) if (one.alphabet === alphabet) counts.set(one.symbol, (counts.get(one.symbol) ?? 0) + 1);
  const leaves = [...counts]
    .toSorted(([a], [b]) => a - b)
    .map(([symbol, weight]) => ({ weight, members: [symbol] }))
    .toSorted((a, b) => a.weight - b.weight);
  let row = leaves;
  for (let level = 1; level < Math.min(limit, leaves.length - 1); level++) {
    const packages = Array.from({ length: row.length >> 1 }, (_, index) => {
      const [a, b] = [row[2 * index]!, row[2 * index + 1]!];
      return { weight: a.weight + b.weight, members: [...a.members, ...b.members] };
    });
    row = [...packages, ...leaves].toSorted((a, b) => a.weight - b.weight);
  }
  const lengths = Array.from({ length: Math.max(...counts.keys()) + 1 }, () => 0);
  for (const { members } of row.slice(0, Math.max(1, 2 * leaves.length - 2))) {
    for (const symbol of members) lengths[symbol]!++;
  }
  return lengths;
}

function sizeOf(symbols: readonly Coded[], lengths: Lengths): number {
  return symbols.reduce((size, one) => size + lengths[one.alphabet][one.symbol]! + one.extraBits, 0);
}

function writeSymbols(writer: BitWriter, symbols: readonly Coded[], lengths: Lengths): void {
  const { literal, distance, header } = lengths;
  const codes = { literal: codesOf(literal), distance: codesOf(distance), header: codesOf(header) };
  for (const { alphabet, symbol, extra, extraBits } of symbols) {
    for (let bit = lengths[alphabet][symbol]! - 1; bit >= 0; bit--) writer.write(codes[alphabet][symbol]! >> bit, 1);
    writer.write(extra, extraBits);
  }
}

/** Codes count up, by length and then by symbol. */
function codesOf(lengths: readonly number[]): number[] {
  const codes = lengths.map(() => 0);
  for (let length = 1, code = 0; length <= 15; length++, code <<= 1) {
    for (const [symbol, own] of lengths.entries()) if (own === length) codes[symbol] = code++;
  }
  return codes;
}
