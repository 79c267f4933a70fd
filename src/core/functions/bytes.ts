import { utf8Bytes, utf8Text } from "../base/index.ts";

// Browsers, workers and Node all have these, but the core's types name no platform.
declare function atob(text: string): string;
declare function btoa(binary: string): string;

/** One character for each byte. */
export function binaryText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(binaryText(bytes));
}

/** As strict as Go: padding is required, and only line ends may come between. */
export function fromBase64(text: string): Uint8Array | undefined {
  const compact = text.replaceAll(/[\r\n]/g, "");
  const valid = compact.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(compact);
  return valid ? Uint8Array.from(atob(compact), (character) => character.charCodeAt(0)) : undefined;
}

/** Undefined if the bytes are not UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  const text = utf8Text(bytes);
  return utf8Bytes(text).every((byte, index) => byte === bytes[index]) ? text : undefined;
}
