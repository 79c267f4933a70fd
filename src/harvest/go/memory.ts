import { word, type Symbols } from "./symbols.ts";

const PAGE = 1 << 12;
const CHUNK = 1 << 24;

export interface Region {
  readonly start: number;
  readonly end: number;
  readonly permissions: string;
  readonly fromProgram: boolean;
}

/** Fills the buffer with what is at the address. */
type Copy = (address: number, into: Buffer) => void;

/** The address space of a program that stands still, so that a page need be read only once. */
export class Memory {
  private readonly regions: readonly Region[];
  private readonly symbols: Symbols;
  private readonly copy: Copy;
  /** How far the program was moved when it was loaded. */
  private readonly shift: number;
  private readonly pages = new Map<number, Buffer>();

  constructor(regions: readonly Region[], symbols: Symbols, copy: Copy) {
    this.regions = regions;
    this.symbols = symbols;
    this.copy = copy;
    const loadedAt = regions.find((region) => region.fromProgram)!.start;
    this.shift = symbols.movableFrom === undefined ? 0 : loadedAt - symbols.movableFrom;
  }

  bytes(address: number, length: number): Buffer {
    const offset = address % PAGE;
    if (offset + length > PAGE) return this.read(address, length);
    let page = this.pages.get(address - offset);
    if (!page) this.pages.set(address - offset, (page = this.read(address - offset, PAGE)));
    return page.subarray(offset, offset + length);
  }

  byte(address: number): number {
    return this.bytes(address, 1)[0]!;
  }

  word(address: number): number {
    return word(this.bytes(address, 8), 0);
  }

  readable(address: number): boolean {
    return this.regions.some(
      ({ start, end, permissions }) => start <= address && address < end && permissions.startsWith("r"),
    );
  }

  symbolAt(address: number): string | undefined {
    return this.symbols.nameAt(address - this.shift);
  }

  sizeAt(address: number): number {
    return this.symbols.sizeAt(address - this.shift);
  }

  symbolsEndingIn(suffix: string): number[] {
    return this.symbols.endingIn(suffix).map((address) => address + this.shift);
  }

  /** The places in the program's data, or on its heap, that hold this address. */
  pointersTo(address: number, where: "program" | "heap"): number[] {
    const needle = Buffer.alloc(8);
    needle.writeBigUInt64LE(BigInt(address));
    const places: number[] = [];
    for (const [start, chunk] of this.chunks(where)) {
      for (let at = chunk.indexOf(needle); at !== -1; at = chunk.indexOf(needle, at + 1)) {
        if (at % 8 === 0) places.push(start + at);
      }
    }
    return places;
  }

  /** In ascending order, each with its address. */
  *chunks(where: "program" | "heap"): Generator<[number, Buffer]> {
    for (const { start, end, permissions, fromProgram } of this.regions) {
      if (!/^r.-/.test(permissions) || fromProgram !== (where === "program")) continue;
      for (let at = start; at < end; at += CHUNK) yield [at, this.read(at, Math.min(CHUNK, end - at))];
    }
  }

  private read(address: number, length: number): Buffer {
    if (length > CHUNK || !this.readable(address)) throw new RangeError(`Nothing to read at ${address.toString(16)}.`);
    const bytes = Buffer.allocUnsafeSlow(length);
    this.copy(address, bytes);
    return bytes;
  }
}

/** Follows a guess about what a place holds. A wrong guess soon leads outside the process's memory, and gives nothing. */
export function guess<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (failure) {
    if (failure instanceof RangeError) return undefined;
    throw failure;
  }
}
