import type { Runtime } from "./runtime.ts";

/**
 * A Go function value: the address of its code, then the variables that it captured, in the order in which its body
 * first names them. Nothing says what their types are, so the caller must know. Each read takes the next one.
 */
export class Closure {
  readonly runtime: Runtime;
  readonly address: number;
  private next: number;

  constructor(runtime: Runtime, address: number) {
    this.runtime = runtime;
    this.address = address;
    this.next = address + 8;
  }

  get code(): number {
    return this.runtime.memory.word(this.address);
  }

  get symbol(): string {
    return this.runtime.memory.symbolAt(this.code) ?? "?";
  }

  int(): number {
    return Number(this.runtime.memory.bytes(this.take(8), 8).readBigInt64LE());
  }

  float(): number {
    return this.runtime.memory.bytes(this.take(8), 8).readDoubleLE();
  }

  bool(): boolean {
    return this.runtime.memory.byte(this.take(8)) !== 0;
  }

  string(): string {
    return this.runtime.text(this.take(16));
  }

  /** The source of a `*regexp.Regexp`, which is its first field. */
  regexp(): string {
    return this.runtime.text(this.runtime.memory.word(this.take(8)));
  }

  func(): Closure {
    return new Closure(this.runtime, this.runtime.memory.word(this.take(8)));
  }

  /** A slice, with each element read by `read`. */
  slice<Item>(read: (elements: Closure) => Item): Item[] {
    const [first, length] = [this.int(), this.int(), this.int()];
    if (length < 0 || length > 100_000) throw new RangeError("This is not a slice.");
    const elements = new Closure(this.runtime, first - 8);
    return Array.from({ length }, () => read(elements));
  }

  private take(size: number): number {
    return (this.next += size) - size;
  }
}
