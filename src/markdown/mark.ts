import { readInfoString } from "./info-string.ts";

/** The attribute by which embed.js finds the element around an example. Its value is the fragment of the embed's address. */
export const MARK = "data-whyplan";

export interface MarkedExample {
  /** The value for `MARK`. */
  readonly fragment: string;
  /** The info string with which the docs tool should draw the plain code block. */
  readonly info: string;
}

/**
 * What the plugins and embed.js need to make a code block an embed, or undefined if it is no example. The block
 * travels as it was written, and the embed reads it. It is on the page for all to see, so nothing in it is withheld.
 */
export function markExample(info: string, text: string): MarkedExample | undefined {
  const read = readInfoString(info);
  return read && { fragment: String(new URLSearchParams({ example: info.trim(), text })), info: read.forHost };
}
