import type { Memory } from "./memory.ts";

/** The kinds of Go's reflect package, by their numbers there. */
const KINDS = new Map(
  Object.entries({
    bool: 1,
    int: 2,
    int32: 5,
    int64: 6,
    float32: 13,
    float: 14,
    func: 19,
    interface: 20,
    map: 21,
    pointer: 22,
    slice: 23,
    string: 24,
    struct: 25,
  }).map(([name, code]) => [code, name]),
);

/** Where a type descriptor keeps its parts. What follows `EXTRA` depends on the kind. */
const KIND = 23;
const NAME = 40;
const EXTRA = 48;
const FIELD_SIZE = 24;

export interface Field {
  readonly type: number;
  readonly offset: number;
}

/** The type descriptors that every Go program carries for reflection. A type is the address of its descriptor. */
export class Runtime {
  readonly memory: Memory;
  /** 24 for Go 1.24. */
  readonly version: number;
  private readonly typesStart: number;
  private modules: string | undefined;
  private readonly structs = new Map<number, ReadonlyMap<string, Field>>();

  constructor(memory: Memory) {
    this.memory = memory;
    this.typesStart = memory.symbolsEndingIn("runtime.types")[0]!;
    this.version = Number(this.text(memory.symbolsEndingIn("runtime.buildVersion")[0]!).split(/\D+/)[2]);
  }

  /** The string whose header is at this address. */
  text(address: number): string {
    const length = this.memory.word(address + 8);
    return length === 0 ? "" : this.memory.bytes(this.memory.word(address), length).toString();
  }

  /** The release of a library that the program was built with, by the end of its path. */
  moduleVersion(path: string): string | undefined {
    this.modules ??= this.memory.symbolsEndingIn("runtime.modinfo").map((address) => this.text(address))[0] ?? "";
    return this.modules.split(`${path}\tv`)[1]?.split(/\s/)[0];
  }

  size(type: number): number {
    return this.memory.word(type);
  }

  kind(type: number): string {
    return KINDS.get(this.memory.byte(type + KIND) & 31) ?? "other";
  }

  /** With its package and without stars, such as `schema.Resource`. */
  typeName(type: number): string {
    return this.name(this.typesStart + this.memory.bytes(type + NAME, 4).readInt32LE()).replace(/^\*+/, "");
  }

  /** Of a pointer, a slice or a map. */
  element(type: number): number {
    return this.memory.word(type + EXTRA + (this.kind(type) === "map" ? 8 : 0));
  }

  /** The size of the eight entries that a map allocates together. */
  bucketSize(map: number): number {
    return this.size(this.memory.word(map + EXTRA + 16));
  }

  hasMethods(interfaceType: number): boolean {
    return this.memory.word(interfaceType + EXTRA + 16) > 0;
  }

  /** An interface holds a value that is one pointer itself, and any other by reference. */
  isPointerShaped(type: number): boolean {
    return this.size(type) === 8 && this.memory.word(type + 8) === 8;
  }

  fields(struct: number): ReadonlyMap<string, Field> {
    let fields = this.structs.get(struct);
    if (!fields) {
      const first = this.memory.word(struct + EXTRA + 8);
      const count = this.memory.word(struct + EXTRA + 16);
      fields = new Map(Array.from({ length: count }, (_, index) => this.field(first + index * FIELD_SIZE)));
      this.structs.set(struct, fields);
    }
    return fields;
  }

  private field(address: number): [string, Field] {
    const offset = this.memory.word(address + 16);
    // Before Go 1.19 the lowest bit said whether the field is embedded.
    return [
      this.name(this.memory.word(address)),
      { type: this.memory.word(address + 8), offset: this.version < 19 ? offset >> 1 : offset },
    ];
  }

  /** A flag byte, a length (two bytes before Go 1.17, then a varint) and the text. */
  private name(address: number): string {
    const [first, second] = [this.memory.byte(address + 1), this.memory.byte(address + 2)];
    const [skip, length] =
      this.version < 17 ? [3, first * 256 + second] : first < 128 ? [2, first] : [3, first - 128 + second * 128];
    return this.memory.bytes(address + skip, length).toString();
  }
}
