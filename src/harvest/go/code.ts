/* oxlint-disable no-control-regex -- The patterns here match machine code. */
import { guess } from "./memory.ts";
import type { Runtime } from "./runtime.ts";

/** What a function's machine code refers to. It is found by byte patterns, so some of it is noise. */
export interface Mentions {
  /** String constants, and the sources of the compiled patterns in variables that it reads. */
  readonly texts: readonly string[];
  /** The symbols of the functions that it calls itself. */
  readonly calls: readonly string[];
}

const DEPTH = 2;
/** Functions that the provider's authors wrote, as opposed to Go's library and the plugin SDK. */
const OWN_CODE = /terraform-provider-|hashicorp\/(?:go-azure-|aws-sdk-go-base)/;

/** Instructions of x86-64, as Latin-1 text. An address is four bytes, relative to the instruction's end. */
const LOAD_ADDRESS = /[HL]\x8d[\x05\r\x15\x1d%\-5=]/g;
const LOAD_WORD = /[HL]\x8b[\x05\r\x15\x1d%\-5=]/g;
const CALL = /\xe8/g;
/** A string's length follows its address: into a register, or before Go 1.17 onto the stack. */
const LENGTH = /^[^]{0,9}?(?:[\xb8-\xbf]|\xc7D\$[^])([^][\0-\x03])\0\0/;

export function mentionsOf(runtime: Runtime, start: number, depth: number = DEPTH): Mentions {
  const { memory } = runtime;
  const bytes = memory.bytes(start, memory.sizeAt(start));
  const code = bytes.toString("latin1");
  const targets = (instruction: RegExp): [target: number, end: number][] =>
    [...code.slice(0, -4).matchAll(instruction)].map(({ index, 0: opcode }) => {
      const end = index + opcode.length + 4;
      return [start + end + bytes.readInt32LE(end - 4), end];
    });
  const constants = targets(LOAD_ADDRESS).map(([target, end]) => {
    const length = LENGTH.exec(code.slice(end, end + 20))?.[1];
    return length && guess(() => memory.bytes(target, Buffer.from(length, "latin1").readUInt16LE()).toString());
  });
  // A compiled pattern begins with its source.
  const patterns = targets(LOAD_WORD).map(([target]) => guess(() => runtime.text(memory.word(target))));
  const callees = targets(CALL).flatMap(([target]) => (OWN_CODE.test(memory.symbolAt(target) ?? "") ? [target] : []));
  const deeper = depth > 0 ? [...new Set(callees)].map((callee) => mentionsOf(runtime, callee, depth - 1).texts) : [];
  const texts = [...constants, ...patterns, ...deeper.flat()].filter(
    (text): text is string => text !== undefined && /^[^\0-\x08\ufffd]{1,1000}$/.test(text),
  );
  return { texts: [...new Set(texts)], calls: [...new Set(callees.map((callee) => memory.symbolAt(callee)!))] };
}
