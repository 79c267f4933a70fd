import { base64 } from "@scure/base";
import { append, utf8Bytes } from "../base/index.ts";
import { goJsonQuote } from "../values/index.ts";
import { base64TextsIn } from "./find/base64.ts";
import { isCommonWord, isInComment, looksRandom } from "./looks.ts";
import { mapUnits, type Placeholders } from "./placeholders.ts";
import type { Secret, SecretSpan } from "./secret.ts";
import { edited, type TextEdit } from "./text-edits.ts";

/**
 * Where a secret is looked for, besides the place where it was found. The more it is like an ordinary word, the more
 * likely a match is chance: `anywhere` is even inside a word, and `prose` only as a word in a comment or a report.
 */
type Reach = "nowhere" | "prose" | "words" | "anywhere";
const REACHES: readonly Reach[] = ["nowhere", "prose", "words", "anywhere"];

function reachOf(unit: string, isWhole: boolean): Reach {
  if (unit.length < 4 || isCommonWord(unit)) return "nowhere";
  if (/^[\d.]+$/.test(unit)) return unit.length >= 6 ? "words" : isWhole ? "prose" : "nowhere";
  if (unit.length >= 6 && looksRandom(unit)) return "anywhere";
  if (!isWhole) return "nowhere";
  return unit.length >= 12 || (unit.length >= 6 && /[^\w./ -]/.test(unit)) ? "anywhere" : "words";
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const inGoJson = (text: string): string => goJsonQuote(text).slice(1, -1);
const inTemplate = (text: string): string => text.replaceAll(/([$%])\{/g, "$1$1{");
const inUrl = (text: string): string =>
  text.replaceAll(/[^\w.~-]+/g, (run) =>
    Array.from(utf8Bytes(run), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(""),
  );

/** The ways in which a value may be written inside another text. */
const SPELLINGS: readonly ((text: string) => string)[] = [
  (text) => text,
  inJson,
  inGoJson,
  (text) => inJson(inJson(text)),
  (text) => inJson(inGoJson(text)),
  inTemplate,
  (text) => inTemplate(inJson(text)),
  inUrl,
  (text) => inUrl(text).replaceAll("%20", "+"),
];

interface Spelling {
  readonly text: string;
  readonly unit: string;
  readonly reach: Reach;
  readonly spell: (text: string) => string;
}

/** Every spelling is at least four characters long, and is filed under those. */
function keyAt(text: string, at: number): number {
  return (
    (text.charCodeAt(at) << 21) ^
    (text.charCodeAt(at + 1) << 14) ^
    (text.charCodeAt(at + 2) << 7) ^
    text.charCodeAt(at + 3)
  );
}

function isWordAt(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return (!/[a-z\d]$/i.test(before) || /\\[nrt]/.test(before)) && !/[a-z\d]/i.test(text[end] ?? "");
}

/** So much of a secret before an ellipsis is taken for the secret, cut short. */
const SHORTEST_CUT = 6;

/** Replaces the secrets that it has been told of, in any text. */
export class Concealer {
  private readonly placeholders: Placeholders;
  private readonly wordsInCode: boolean;
  private readonly reaches = new Map<string, Reach>();
  private readonly spellings = new Map<number, Spelling[]>();
  private readonly computed = new Map<string, string>();

  /** Without `wordsInCode`, a secret that is a plain word is left alone where code happens to have that word. */
  constructor(placeholders: Placeholders, wordsInCode: boolean) {
    this.placeholders = placeholders;
    this.wordsInCode = wordsInCode;
  }

  /** Whether anything in it is new. */
  add({ value, isPiece }: Pick<Secret, "value" | "isPiece">): boolean {
    let isNew = false;
    const addUnit = (unit: string, isWhole: boolean): string => {
      isNew ||= !this.reaches.has(unit);
      this.placeholders.for(unit);
      this.lookFor(unit, reachOf(unit, isWhole));
      return unit;
    };
    mapUnits(value, addUnit, !isPiece);
    return isNew;
  }

  /** For a value that the configuration computes from a secret: what it computes from the placeholder. */
  addComputed(value: string, instead: string): void {
    if (value.includes("\n") || value.length < 8) return;
    this.computed.set(value, instead);
    this.lookFor(value, reachOf(value, true));
  }

  /** For a secret that is too short or too common to look for, together with enough of its surroundings to tell it by. */
  addPhrase(phrase: string, instead: string): void {
    if (phrase.length < 4 || phrase === instead) return;
    this.computed.set(phrase, instead);
    this.lookFor(phrase, "anywhere");
  }

  /** What stands for a value that is a secret as a whole. */
  hide(value: string, isWhole: boolean = true): string {
    return mapUnits(value, (unit) => this.placeholders.for(unit), isWhole);
  }

  conceal(text: string, spans: readonly SecretSpan[] = [], isProse: boolean = false): string {
    if (spans.length === 0 && this.spellings.size === 0) return text;
    const edits = this.edits(text, spans, isProse);
    return edits.length === 0 ? text : edited(text, edits);
  }

  /** In order, and without overlap. `spans` are the secrets that were found in this very text. */
  edits(text: string, spans: readonly SecretSpan[], isProse: boolean): TextEdit[] {
    const found = spans.map(({ start, end, value, isPiece, spell = (plain) => plain }) => {
      const hidden = this.hide(value, !isPiece);
      return { start, end, text: hidden === value ? text.slice(start, end) : spell(this.conceal(hidden)) };
    });
    const all = [...found, ...this.matches(text, isProse), ...this.inBase64(text)]
      .filter((edit) => edit.text !== text.slice(edit.start, edit.end))
      .toSorted((a, b) => a.start - b.start || b.end - a.end);
    const edits: TextEdit[] = [];
    for (const edit of all) {
      const last = edits.at(-1);
      if (!last || last.end <= edit.start) edits.push(edit);
      else if (last.end < edit.end) edits.push({ ...edit, start: last.end });
    }
    return edits;
  }

  private lookFor(unit: string, reach: Reach): void {
    const known = this.reaches.get(unit);
    if (known && REACHES.indexOf(known) >= REACHES.indexOf(reach)) return;
    this.reaches.set(unit, reach);
    if (reach === "nowhere") return;
    const ways = new Map(
      (/^[\w.-]*$/.test(unit) ? SPELLINGS.slice(0, 1) : SPELLINGS).toReversed().map((spell) => [spell(unit), spell]),
    );
    for (const [text, spell] of ways) append(this.spellings, keyAt(text, 0), { text, unit, reach, spell });
  }

  private matches(text: string, isProse: boolean): TextEdit[] {
    const edits: TextEdit[] = [];
    if (this.spellings.size === 0) return edits;
    for (let at = 0; at + 4 <= text.length; at++) {
      const candidates = this.spellings.get(keyAt(text, at));
      if (!candidates) continue;
      let [best, longest]: [Spelling | undefined, number] = [undefined, 0];
      for (const spelling of candidates) {
        const length = this.lengthOfMatch(spelling, text, at, isProse);
        if (length > longest) [best, longest] = [spelling, length];
      }
      if (!best) continue;
      const instead = this.computed.get(best.unit) ?? this.placeholders.for(best.unit);
      edits.push({ start: at, end: at + longest, text: best.spell(instead) });
      at += longest - 1;
    }
    return edits;
  }

  private lengthOfMatch({ text: spelt, reach }: Spelling, text: string, at: number, isProse: boolean): number {
    let length = 0;
    while (length < spelt.length && spelt.charCodeAt(length) === text.charCodeAt(at + length)) length++;
    if (length < spelt.length)
      return length >= SHORTEST_CUT && /^(?:…|\.\.\.)/.test(text.slice(at + length, at + length + 3)) ? length : 0;
    if (reach === "anywhere") return length;
    const isInReach = (reach === "words" && this.wordsInCode) || isProse || isInComment(text, at);
    return isInReach && isWordAt(text, at, at + length) ? length : 0;
  }

  private inBase64(text: string): TextEdit[] {
    if (this.spellings.size === 0) return [];
    return base64TextsIn(text).flatMap(({ start, end, decoded }) => {
      const concealed = this.conceal(decoded, [], true);
      return concealed === decoded ? [] : [{ start, end, text: base64.encode(utf8Bytes(concealed)) }];
    });
  }
}
