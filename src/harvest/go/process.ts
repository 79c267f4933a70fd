import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { Memory, type Region } from "./memory.ts";
import type { Symbols } from "./symbols.ts";

/** Opens the memory of an idle child process for as long as `read` runs, as a debugger would. Nothing is ever written. */
export function inspect(pid: number, program: string, symbols: Symbols, read: (memory: Memory) => void): void {
  const file = openSync(`/proc/${pid}/mem`, "r");
  try {
    const regions = regionsIn(readFileSync(`/proc/${pid}/maps`, "utf8"), program);
    read(new Memory(regions, symbols, (address, into) => readSync(file, into, 0, into.length, address)));
  } finally {
    closeSync(file);
  }
}

/** The program's own and the anonymous regions, from the text of `/proc/PID/maps`. */
export function regionsIn(maps: string, program: string): Region[] {
  return [...maps.matchAll(/^(\w+)-(\w+) (\S+) \S+ \S+ \S+ *(.*)/gm)].flatMap(
    ([, start, end, permissions = "", path = ""]) =>
      path === "" || path === program || path.startsWith("[anon")
        ? [{ start: Number(`0x${start}`), end: Number(`0x${end}`), permissions, fromProgram: path === program }]
        : [],
  );
}
