import { closeSync, openSync, readSync } from "node:fs";

const SYMBOL_TABLE = 2;
const SYMBOL_SIZE = 24;
const SECTION_HEADER_SIZE = 64;
const POSITION_INDEPENDENT = 3;
const LOADED_SEGMENT = 1;

/** The symbol table of a 64-bit ELF program. Addresses are those in the file. */
export class Symbols {
  /** Where the first segment asks to be loaded, if the program may be loaded elsewhere. */
  readonly movableFrom: number | undefined;
  private readonly table: Buffer;
  private readonly names: Buffer;
  private readonly entryByAddress = new Map<number, number>();

  constructor(program: string) {
    const file = openSync(program, "r");
    const read = (position: number, length: number) => {
      const bytes = Buffer.alloc(length);
      readSync(file, bytes, 0, length, position);
      return bytes;
    };
    const header = read(0, 64);
    const records = (at: number, size: number, count: number) =>
      Array.from({ length: count }, (_, index) => read(word(header, at) + index * size, size));
    const sections = records(40, SECTION_HEADER_SIZE, header.readUInt16LE(60));
    const segment = records(32, 56, header.readUInt16LE(56)).find((entry) => entry.readUInt32LE(0) === LOADED_SEGMENT)!;
    const symbols = sections.find((section) => section.readUInt32LE(4) === SYMBOL_TABLE);
    if (!symbols) throw new Error(`${program} has no symbol table`);
    const contents = (section: Buffer) => read(word(section, 24), word(section, 32));
    this.table = contents(symbols);
    this.names = contents(sections[symbols.readUInt32LE(40)]!);
    this.movableFrom = header.readUInt16LE(16) === POSITION_INDEPENDENT ? word(segment, 16) : undefined;
    closeSync(file);
    for (let at = 0; at < this.table.length; at += SYMBOL_SIZE) this.entryByAddress.set(word(this.table, at + 8), at);
  }

  nameAt(address: number): string | undefined {
    const entry = this.entryByAddress.get(address);
    const start = entry === undefined ? undefined : this.table.readUInt32LE(entry);
    return start === undefined ? undefined : this.names.toString("utf8", start, this.names.indexOf(0, start));
  }

  sizeAt(address: number): number {
    const entry = this.entryByAddress.get(address);
    return entry === undefined ? 0 : word(this.table, entry + 16);
  }

  /** The addresses of the symbols whose names end so. */
  endingIn(suffix: string): number[] {
    const starts = new Set<number>();
    const needle = `${suffix}\0`;
    for (let at = this.names.indexOf(needle); at !== -1; at = this.names.indexOf(needle, at + 1))
      starts.add(this.names.lastIndexOf(0, at) + 1);
    const found: number[] = [];
    for (let at = 0; at < this.table.length; at += SYMBOL_SIZE) {
      if (starts.has(this.table.readUInt32LE(at))) found.push(word(this.table, at + 8));
    }
    return found;
  }
}

/** A 64-bit word. Addresses and sizes are exact; a larger word is only near. */
export function word(bytes: Buffer, at: number): number {
  return bytes.readUInt32LE(at) + bytes.readUInt32LE(at + 4) * 2 ** 32;
}
