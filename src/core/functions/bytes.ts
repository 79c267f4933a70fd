import { strFromU8, strToU8 } from "fflate";

// Browsers, workers and Node all have these, but the core's types name no platform.
declare function atob(text: string): string;
declare function btoa(binary: string): string;

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

/** As strict as Go: padding is required, and only line ends may come between. */
export function fromBase64(text: string): Uint8Array | undefined {
  const compact = text.replaceAll(/[\r\n]/g, "");
  return compact.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(compact) ? strToU8(atob(compact), true) : undefined;
}

/** Undefined if the bytes are not UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decodeURIComponent(strFromU8(bytes, true).replaceAll(/[%\x80-\xff]/g, percentEscape));
  } catch {
    return undefined;
  }
}

export function percentEscape(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}
