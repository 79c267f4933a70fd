import { expect, it } from "vitest";
import { Image, words } from "./image.testing.ts";
import { guess, Memory } from "./memory.ts";
import { regionsIn } from "./process.ts";

it("reads across the end of a page", () => {
  const image = new Image(24);
  const text = "0123456789".repeat(500);
  const address = image.add(Buffer.from(text));
  expect(image.memory().bytes(address, text.length).toString()).toBe(text);
});

it("finds the aligned words that hold an address, in the part that is asked for", () => {
  const image = new Image(24);
  const [onHeap, inProgram] = [image.add(words(0xabcdef)), image.add(words(0xabcdef), "program")];
  image.add(Buffer.concat([Buffer.of(0), words(0xabcdef)]));
  expect(image.memory().pointersTo(0xabcdef, "heap")).toEqual([onHeap]);
  expect(image.memory().pointersTo(0xabcdef, "program")).toEqual([inProgram]);
});

it("gives nothing for a guess that leads outside, and lets other failures through", () => {
  const memory = new Image(24).memory();
  expect(guess(() => memory.word(8))).toBeUndefined();
  expect(() => guess(() => memory.word(undefined.address))).toThrow(TypeError);
});

it("moves the symbols of a program that was loaded elsewhere", () => {
  const symbols = {
    movableFrom: 0x1000,
    endingIn: () => [0x1040],
    nameAt: (at) => (at === 0x1040 ? "main" : undefined),
  };
  const memory = new Memory(
    [{ start: 0x9000, end: 0xa000, permissions: "r--p", fromProgram: true }],
    symbols,
    () => {},
  );
  expect([memory.symbolsEndingIn("main"), memory.symbolAt(0x9040)]).toEqual([[0x9040], "main"]);
});

it("keeps the program's and the anonymous regions of a process, and no library's", () => {
  const maps = `00400000-00500000 r-xp 00000000 08:01 42       /opt/my provider
c000000000-c000400000 rw-p 00000000 00:00 0 
c000400000-c000800000 rw-p 00000000 00:00 0      [anon: Go: heap]
7f0000000000-7f0000001000 r--p 00000000 08:01 43 /lib/libc.so.6
7ffc00000000-7ffc00021000 rw-p 00000000 00:00 0  [stack]
`;
  expect(regionsIn(maps, "/opt/my provider")).toEqual([
    { start: 0x400000, end: 0x500000, permissions: "r-xp", fromProgram: true },
    { start: 0xc000000000, end: 0xc000400000, permissions: "rw-p", fromProgram: false },
    { start: 0xc000400000, end: 0xc000800000, permissions: "rw-p", fromProgram: false },
  ]);
});
