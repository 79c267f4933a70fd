import { goQuote } from "../../base/index.ts";
import type { NumberLiteral, StringLiteral } from "../../syntax/index.ts";
import type { SecretSpan } from "../secret.ts";

export type Literal = StringLiteral | NumberLiteral;

export const FORMAT_VERB = /%(?:\[\d+\])?[-+#\d.]*[sdvq]/g;

/** Where a literal's value is written, and how another is written in its place. */
export function spansOf(literal: Literal, text: string): Pick<SecretSpan, "start" | "end" | "value" | "spell">[] {
  const { start, end } = literal.range;
  const written = text.slice(start, end);
  if (literal.kind === "number") return [{ start, end, value: written }];
  const { value } = literal;
  const at = value === "" ? -1 : written.indexOf(value, /^["']/.test(written) && written !== value ? 1 : 0);
  // `format` needs its verbs.
  if (at !== -1 && /\bformat(?:list)?\(\s*$/.test(text.slice(Math.max(0, start - 40), start)))
    return [...value.replaceAll(FORMAT_VERB, (verb) => "\0".repeat(verb.length)).matchAll(/[^\0]+/g)].map(
      ({ 0: part, index }) => ({
        start: start + at + index,
        end: start + at + index + part.length,
        value: part,
      }),
    );
  const isBlock = /^(?:<<|[|>]).*\n/.test(written) && written !== value;
  if (isBlock) {
    const [from, to] = [
      written.indexOf("\n") + 1,
      written.startsWith("<<") ? written.trimEnd().lastIndexOf("\n") : written.length,
    ];
    return from > to ? [] : [{ start: start + from, end: start + to, value: written.slice(from, to) }];
  }
  if (at !== -1) return [{ start: start + at, end: start + at + value.length, value }];
  if (written.includes("\n")) return [{ start, end, value: written }];
  const isQuoted = /^(["']).*\1$/.test(written);
  const spell = (other: string): string => (isQuoted ? goQuote(other) : goQuote(other).slice(1, -1));
  return value === "" ? [] : [{ start, end, value, spell }];
}
