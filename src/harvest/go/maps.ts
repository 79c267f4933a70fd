import type { Runtime } from "./runtime.ts";

const SLOTS = 8;
const KEY_SIZE = 16;
/** In both layouts a map's header has its length first, then a random seed, and its storage here. */
const STORAGE = 16;
const HEADER_SIZE = 48;

/** The places on the heap that look like the header of a map with one of these lengths. Nothing need point to them. */
export function* likelyMaps(runtime: Runtime, lengths: ReadonlySet<number>): Generator<number> {
  for (const [start, chunk] of runtime.memory.chunks("heap")) {
    const halves = new Uint32Array(chunk.buffer, chunk.byteOffset, chunk.length / 4);
    for (let at = 0; at + HEADER_SIZE / 4 <= halves.length; at += 4) {
      const seed = halves[at + 3]!;
      const storage = halves[at + 5]!;
      if (halves[at + 1] === 0 && seed > 0xffff && storage > 0 && storage <= 0xffff && lengths.has(halves[at]!))
        yield start + at * 4;
    }
  }
}

/** Counts up to a number read from a map, which is absurd if the place holds no map. */
function upTo(count: number): number[] {
  if (count > 4096) throw new RangeError("This is not a map.");
  return Array.from({ length: count }, (_, index) => index);
}

/** Where each entry of a map with string keys keeps its key and its value. */
export function mapSlots(runtime: Runtime, type: number, header: number): [key: number, value: number][] {
  if (header === 0 || runtime.memory.word(header) === 0) return [];
  return runtime.version < 24 ? bucketSlots(runtime, type, header) : groupSlots(runtime, type, header);
}

/** Up to Go 1.23: chains of buckets, each with eight hash bytes, eight keys and eight values. A growing map has two arrays of them. */
function bucketSlots(runtime: Runtime, type: number, header: number): [number, number][] {
  const { memory } = runtime;
  const [size, valueSize] = [runtime.bucketSize(type), runtime.size(runtime.element(type))];
  const count = 2 ** memory.byte(header + 9);
  const length = memory.word(header);
  if (length > count * SLOTS || count > length * SLOTS) throw new RangeError("This is not a map.");
  const sameSizeGrowth = memory.byte(header + 8) & 8;
  const slots: [number, number][] = [];
  for (const [array, buckets] of [
    [memory.word(header + STORAGE), count],
    [memory.word(header + STORAGE + 8), sameSizeGrowth ? count : count / 2],
  ] as const) {
    for (const index of upTo(array === 0 ? 0 : buckets)) {
      for (
        let bucket = array + index * size, links = 0;
        bucket !== 0;
        bucket = memory.word(bucket + size - 8), links++
      ) {
        // Hash bytes below 5 mark a slot as empty or moved.
        const used = [...memory.bytes(bucket, SLOTS).entries()].filter(([, hash]) => hash >= 5);
        // In a place that holds no map, the chain may be a loop.
        if (slots.length > length || (used.length === 0 && links > 0)) break;
        for (const [slot] of used)
          slots.push([bucket + SLOTS + slot * KEY_SIZE, bucket + SLOTS + SLOTS * KEY_SIZE + slot * valueSize]);
      }
    }
  }
  return slots;
}

/** From Go 1.24: groups of eight control bytes and eight pairs. A small map is one group, a larger one a directory of tables. */
function groupSlots(runtime: Runtime, type: number, header: number): [number, number][] {
  const { memory } = runtime;
  const size = runtime.bucketSize(type);
  const storage = memory.word(header + STORAGE);
  const tables = new Set(upTo(memory.word(header + STORAGE + 8)).map((index) => memory.word(storage + index * 8)));
  const groupsOf = (table: number) =>
    upTo(memory.word(table + 24) + 1).map((index) => memory.word(table + 16) + index * size);
  return (tables.size === 0 ? [storage] : [...tables].flatMap(groupsOf)).flatMap((group) =>
    [...memory.bytes(group, SLOTS).entries()].flatMap(([slot, control]): [number, number][] => {
      const key = group + SLOTS + (slot * (size - SLOTS)) / SLOTS;
      return control < 128 ? [[key, key + KEY_SIZE]] : [];
    }),
  );
}
