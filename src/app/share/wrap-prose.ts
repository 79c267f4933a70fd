/** In ems, and generous for any sans-serif face: a picture cannot measure the font that it will be shown in. */
function widthOf(grapheme: string): number {
  if (/^[ .,:;!'|()[\]fijlrt]$/.test(grapheme)) return 0.42;
  if (/^[mwMW@%]$/.test(grapheme)) return 1;
  if (/^[A-Z]$/.test(grapheme)) return 0.78;
  if (/^[ -~]$/.test(grapheme)) return 0.65;
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(grapheme)) return 1.4;
  if (/^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{Script=Arabic}\p{Script=Hebrew}]/u.test(grapheme))
    return 0.8;
  // In Indic scripts, several letters and their vowel signs make one grapheme.
  return 1.05 * Math.max(1, grapheme.match(/[\p{L}\p{Mc}]/gu)?.length ?? 0);
}

function graphemesOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** Words, each with the punctuation and space after it. Chinese, Japanese and Thai have no spaces to go by. */
function wordsOf(paragraph: string): string[] {
  const words: string[] = [];
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(paragraph)) {
    if (
      words.length === 0 ||
      (isWordLike && !/[!-~]$/.test(words.at(-1)!)) ||
      (segment !== " " && words.at(-1)!.endsWith(" "))
    )
      words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

/** Lines of at most `width` ems, in any script. What does not fit in `most` lines gives way to an ellipsis. */
export function wrapProse(text: string, width: number, most: number): string[] {
  const lines: string[] = [];
  let room = 0;
  const add = (piece: string, size: number): void => {
    if (size > room && piece !== " ") {
      lines.push("");
      room = width;
    }
    lines[lines.length - 1] += piece;
    room -= size;
  };
  for (const paragraph of text.slice(0, 8 * width * most).split("\n")) {
    lines.push("");
    room = width;
    for (const graphemes of wordsOf(paragraph).map(graphemesOf)) {
      const size = graphemes.reduce((sum, grapheme) => sum + widthOf(grapheme), 0);
      if (size <= width) add(graphemes.join(""), size);
      else for (const grapheme of graphemes) add(grapheme, widthOf(grapheme));
    }
  }
  const kept = lines.slice(0, most).map((line) => line.trimEnd());
  return lines.length > most ? kept.with(-1, `${graphemesOf(kept.at(-1)!).slice(0, -1).join("")}…`) : kept;
}
