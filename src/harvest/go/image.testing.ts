import { Memory } from "./memory.ts";
import { Runtime } from "./runtime.ts";
import { GoValue } from "./value.ts";

const KINDS = {
  bool: 1,
  int: 2,
  int32: 5,
  float: 14,
  func: 19,
  interface: 20,
  map: 21,
  pointer: 22,
  slice: 23,
  string: 24,
  struct: 25,
};
const REGION_SIZE = 1 << 16;

/** Each as eight bytes. */
export function words(...numbers) {
  return Buffer.from(BigInt64Array.from(numbers, BigInt).buffer);
}

/** The memory of a made-up Go program, laid out as Go 1.`version` does it. Whatever is added gives its address. */
export class Image {
  regions = {
    program: { start: 0x40_0000, used: 64, bytes: Buffer.alloc(REGION_SIZE) },
    heap: { start: 0xc0_0000_0000, used: 64, bytes: Buffer.alloc(REGION_SIZE) },
  };
  symbols = new Map([["runtime.types", this.regions.program.start]]);

  constructor(version) {
    this.version = version;
    this.symbols.set("runtime.buildVersion", this.add(this.string(`go1.${version}.3`), "program"));
    this.stringType = this.type("string", "string", 16);
    this.intType = this.type("int", "int", 8);
  }

  add(bytes, where = "heap") {
    const region = this.regions[where];
    const address = region.start + region.used;
    bytes.copy(region.bytes, region.used);
    region.used += Math.ceil(bytes.length / 16) * 16;
    return address;
  }

  /** The header of a string, whose text is added. */
  string(text) {
    return words(this.add(Buffer.from(text)), Buffer.byteLength(text));
  }

  name(text) {
    const { length } = text;
    const prefix =
      this.version < 17 ? [length >> 8, length & 255] : length < 128 ? [length] : [length | 128, length >> 7];
    return this.add(Buffer.concat([Buffer.of(0, ...prefix), Buffer.from(text)]), "program");
  }

  type(kind, name, size, ...extra) {
    const descriptor = words(
      size,
      kind === "pointer" ? 8 : 0,
      0,
      0,
      0,
      this.name(`*${name}`) - this.regions.program.start,
      ...extra,
    );
    // The high bits of the kind are flags.
    descriptor[23] = KINDS[kind] | 32;
    return this.add(descriptor, "program");
  }

  /** Each field is a name, a type and an offset. */
  struct(name, size, fields) {
    const records = fields.flatMap(([field, type, offset]) => [
      this.name(field),
      type,
      this.version < 19 ? offset * 2 : offset,
    ]);
    return this.type("struct", name, size, 0, this.add(words(...records), "program"), fields.length);
  }

  memory() {
    const regions = Object.entries(this.regions).map(([where, { start, bytes }]) => ({
      start,
      end: start + bytes.length,
      permissions: "rw-p",
      fromProgram: where === "program",
      bytes,
    }));
    const symbols = {
      nameAt: (address) => [...this.symbols].find(([, at]) => at === address)?.[0],
      endingIn: (suffix) => [...this.symbols].filter(([name]) => name.endsWith(suffix)).map(([, at]) => at),
    };
    return new Memory(regions, symbols, (address, into) => {
      const { start, bytes } = regions.findLast((region) => region.start <= address);
      bytes.copy(into, 0, address - start);
    });
  }

  runtime() {
    return new Runtime(this.memory());
  }

  /** These bytes, read as that type. */
  value(type, bytes) {
    const address = this.add(bytes);
    return new GoValue(this.runtime(), type, address);
  }
}
