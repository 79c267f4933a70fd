import { Closure } from "./closure.ts";
import { mapSlots } from "./maps.ts";
import type { Runtime } from "./runtime.ts";

/** Where an interface's method table keeps the dynamic type and the first method. */
const TABLE_TYPE = 8;
const TABLE_METHODS = 24;

/** A typed place in a Go program's memory. */
export class GoValue {
  readonly runtime: Runtime;
  readonly type: number;
  readonly address: number;

  constructor(runtime: Runtime, type: number, address: number) {
    this.runtime = runtime;
    this.type = type;
    this.address = address;
  }

  /**
   * The structs on the heap that an interface points to, of the type whose first method has this symbol.
   * The runtime's own tables hold the same words, so some may be no such struct at all.
   */
  static *implementing(runtime: Runtime, method: string): Generator<GoValue> {
    const { memory } = runtime;
    for (const slot of memory.symbolsEndingIn(method).flatMap((code) => memory.pointersTo(code, "program"))) {
      const table = slot - TABLE_METHODS;
      const type = memory.word(table + TABLE_TYPE);
      for (const firstWord of memory.readable(type) ? [table, type] : []) {
        yield* memory
          .pointersTo(firstWord, "heap")
          .flatMap((holder) => new GoValue(runtime, type, holder + 8).target() ?? []);
      }
    }
  }

  get kind(): string {
    return this.runtime.kind(this.type);
  }

  get typeName(): string {
    return this.runtime.typeName(this.type);
  }

  /** What pointers and interfaces lead to in the end; nothing for nil. */
  target(): GoValue | undefined {
    const { runtime, kind } = this;
    if (kind !== "pointer" && kind !== "interface") return this;
    const first = runtime.memory.word(this.address);
    if (!runtime.memory.readable(first)) return undefined;
    if (kind === "pointer") return this.at(runtime.element(this.type), first).target();
    const type = runtime.hasMethods(this.type) ? runtime.memory.word(first + TABLE_TYPE) : first;
    return this.at(
      type,
      runtime.isPointerShaped(type) ? this.address + 8 : runtime.memory.word(this.address + 8),
    ).target();
  }

  /** The target of a struct's field; nothing if it is nil, or if this release of the struct has no such field. */
  get(name: string): GoValue | undefined {
    const field = this.kind === "struct" ? this.runtime.fields(this.type).get(name) : undefined;
    return field && this.at(field.type, this.address + field.offset).target();
  }

  isTrue(name: string): boolean {
    return this.get(name)?.primitive() === true;
  }

  functionIn(name: string): string | undefined {
    return this.get(name)?.functionName();
  }

  closureIn(name: string): Closure | undefined {
    const place = this.get(name);
    const address = place && this.runtime.memory.word(place.address);
    return address ? new Closure(this.runtime, address) : undefined;
  }

  primitive(): string | number | boolean | undefined {
    const { memory } = this.runtime;
    switch (this.kind) {
      case "string":
        return this.runtime.text(this.address);
      case "bool":
        return memory.byte(this.address) !== 0;
      case "int":
      case "int64":
        return Number(memory.bytes(this.address, 8).readBigInt64LE());
      case "int32":
        return memory.bytes(this.address, 4).readInt32LE();
      case "float32":
        return Number(memory.bytes(this.address, 4).readFloatLE().toPrecision(7));
      case "float":
        return memory.bytes(this.address, 8).readDoubleLE();
      default:
        return undefined;
    }
  }

  /** Of a slice. */
  items(): GoValue[] {
    const { runtime } = this;
    const [first, length] = [runtime.memory.word(this.address), runtime.memory.word(this.address + 8)];
    const type = runtime.element(this.type);
    return Array.from(
      { length },
      (_, index) => this.at(type, first + index * runtime.size(type)).target() ?? [],
    ).flat();
  }

  /** Of a map with string keys. Another map of the same type is read by giving the address of its header. */
  entries(header = this.runtime.memory.word(this.address)): Map<string, GoValue> {
    const type = this.runtime.element(this.type);
    return new Map(
      mapSlots(this.runtime, this.type, header).flatMap(([key, place]) => {
        const value = this.at(type, place).target();
        return value ? [[this.runtime.text(key), value]] : [];
      }),
    );
  }

  /** The full symbol of a function; nothing for nil. */
  functionName(): string | undefined {
    const { memory } = this.runtime;
    const closure = memory.word(this.address);
    return closure === 0 ? undefined : (memory.symbolAt(memory.word(closure)) ?? "?");
  }

  private at(type: number, address: number): GoValue {
    return new GoValue(this.runtime, type, address);
  }
}
