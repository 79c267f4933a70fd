import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { words } from "./image.testing.ts";
import { Symbols } from "./symbols.ts";

/** An ELF file: its header, a loaded segment at 64, two section headers at 120, and the symbols and their names from 248. */
function symbolsOf({ movable = false, stripped = false }) {
  const names = Buffer.from("\0runtime.types\0a.(*Server).Apply\0b.(*Server).Apply\0b.(*Server).ApplyAll\0");
  const starts = ["runtime", "a.(", "b.(", "b.(*Server).ApplyAll"].map((name) => names.indexOf(name));
  const table = words(...starts.flatMap((start, index) => [start, 0x5000 + index, 0]));
  const header = words(0, 0, movable ? 3 : 2, 0, 64, 120, 0, 1 + 2 * 2 ** 32);
  const segment = words(1, 0, 0x40_0000, 0, 0, 0, 0);
  const section = (type, start, { length }, link) => words(type * 2 ** 32, 0, 0, start, length, link, 0, 0);
  const sections = [section(stripped ? 1 : 2, 248, table, 1), section(3, 248 + table.length, names, 0)];

  const folder = mkdtempSync(join(tmpdir(), "whyplan-elf-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "program"), Buffer.concat([header, segment, ...sections, table, names]));
  return new Symbols(join(folder, "program"));
}

it("gives the name at an address, and the addresses of the names with an ending", () => {
  const symbols = symbolsOf({});
  expect([symbols.nameAt(0x5000), symbols.nameAt(0x6000)]).toEqual(["runtime.types", undefined]);
  expect(symbols.endingIn("(*Server).Apply")).toEqual([0x5001, 0x5002]);
});

it("says where a program asks to be loaded only if it may be moved", () => {
  expect([symbolsOf({ movable: true }).movableFrom, symbolsOf({}).movableFrom]).toEqual([0x40_0000, undefined]);
});

it("refuses a program without symbols", () => {
  expect(() => symbolsOf({ stripped: true })).toThrow("has no symbol table");
});
