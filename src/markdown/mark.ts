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

/** `fragment` begins with its `#`. */
export function holdsCodeBlock(fragment: string): boolean {
  return fragment.startsWith("#example=");
}

export function isEmbedAddress(address: string): boolean {
  return /^[^#]*[?&]embed\b/.test(address);
}

/** The attributes of a hand-marked element that are not options. */
const OWN_ATTRIBUTES = /^(class|id|style|tabindex|lang|dir|translate|role|aria-.*|data-.*)$/;

/**
 * MkDocs and plain HTML have no plugin: there an example is an element of the class `whyplan`, with its options as
 * attributes. Gives the value for `MARK`, from the attributes of that element and of the `code` in it.
 */
export function markByAttributes(attributes: readonly { name: string; value: string }[], text: string): string {
  const options = attributes
    .filter(({ name }) => !OWN_ATTRIBUTES.test(name))
    .map(({ name, value }) =>
      value === "" ? name : value.includes('"') ? `${name}='${value}'` : `${name}="${value}"`,
    );
  const classes = attributes.flatMap(({ name, value }) => (name === "class" ? value : [])).join(" ");
  const language = /\blanguage-(\S+)/.exec(classes)?.[1] ?? "hcl";
  return markExample([language, "whyplan", ...options].join(" "), text)!.fragment;
}
