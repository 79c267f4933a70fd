let segmenter: Intl.Segmenter | undefined;

/** Segmenting takes time in the square of the text's length, so a long text is fed in pieces of about this size. */
const PIECE = 256;

/** The characters as a reader counts them, which is how Terraform's string functions count. */
export function graphemes(text: string): string[] {
  if (!/[^\n -~]/.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter();
  const found: string[] = [];
  for (let start = 0, size = PIECE; start < text.length;) {
    const piece = Array.from(segmenter.segment(text.slice(start, start + size)), ({ segment }) => segment);
    // The cut may have split a character, and a surrogate pair at its end: those are read again with the next piece.
    const whole = start + size < text.length ? piece.slice(0, -2) : piece;
    for (const character of whole) start += character.length;
    found.push(...whole);
    size = whole.length === 0 ? size * 2 : PIECE;
  }
  return found;
}
