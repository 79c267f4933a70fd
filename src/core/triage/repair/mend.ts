import { positionAt } from "../../base/index.ts";
import { parseFile } from "../../syntax/index.ts";
import { withoutStrings } from "../../plans/text/index.ts";
import { Nesting, readHeader } from "../text/blocks.ts";
import type { Piece } from "../text/pieces.ts";
import { addressOf, type Assembly } from "./assembly.ts";

const DOTS = String.raw`(?:\.{3,}|…|\. \. \.)`;
const ELIDED_LINE = new RegExp(
  String.raw`^\s*(?:[[(<]?${DOTS}[^={}]*|\.\.|etc\.?|[[(<][^={}"]{0,30}\b(?:snip|omitted|truncated|removed|more|other)[^={}"]{0,30}[\])>]),?$`,
  "i",
);
/** After an operand, three dots are real syntax. */
const ELIDED_PART = new RegExp(String.raw`(?<=[[{(,=]\s{0,9})${DOTS}\s*,?`, "g");
const REDACTION =
  /(?<=[=[,(]\s{0,9})(?:<(?!<)[^<>=\n"]{1,60}>|\[(?:redacted|removed|hidden|masked)\]|\*{3,}|\?{3,}|(?:[a-z]+-)?(?:redacted|x{3,})\b)(?=\s*(?:$|[,\])}#]))/gi;
const REDACTED_STRING = /"[^"$\n]{0,200}?(?:x{3}|\*{3}|redacted|<[^<>"\n]{1,40}>)[^"$\n]{0,200}"/gi;
const REDACTED_ACCOUNT = /(arn:aws[\w-]*:[\w-]+:[\w-]*:)(?!\d{12}:|aws:|:|\*:|\$\{)[^:"\s]+(?=:)/g;
const MOST_DROPPED_LINES = 12;

interface Rule {
  readonly name: string;
  readonly says: string;
  /** Undefined removes the line. `code` is the line with its strings blanked out. */
  readonly mend: (line: string, code: string, seen: Map<string, number>) => string | undefined;
}

/** Replaces in the line what the pattern finds outside its strings. */
function replaceInCode(line: string, code: string, pattern: RegExp, replacement: (found: string) => string): string {
  let [result, copied] = ["", 0];
  for (const { 0: found, index } of code.matchAll(pattern)) {
    result += line.slice(copied, index) + replacement(found);
    copied = index + found.length;
  }
  return result + line.slice(copied);
}

/** An argument that has lost its value goes, and comes back with a value of the right type if it is needed. */
function unlessValueless(line: string): string | undefined {
  return /^\s*[\w-]+\s*=\s*,?\s*(?:#.*)?$/.test(line) ? undefined : line;
}

const RULES: readonly Rule[] = [
  {
    name: "quotes",
    says: "Straightened the curly quotes",
    mend: (line, code) => (/[“”]/.test(code.replace(/#.*/, "")) ? line.replaceAll(/[“”]/g, '"') : line),
  },
  {
    name: "keyword",
    says: "Corrected the misspelt keyword",
    mend: (line) => {
      const header = readHeader(line);
      return header ? line.replace(header.word, header.keyword) : line;
    },
  },
  {
    name: "elision",
    says: 'Took out the "..." that stands for omitted text',
    mend: (line, code) => {
      const mended = ELIDED_LINE.test(code) ? undefined : replaceInCode(line, code, ELIDED_PART, () => "");
      return mended === undefined || mended === line ? mended : unlessValueless(mended);
    },
  },
  {
    name: "redaction",
    says: "Replaced what was redacted without quotes",
    mend: (line, code) => {
      const quoted = replaceInCode(line, code, REDACTION, (found) =>
        found.startsWith("[") ? '"redacted"' : `"${found}"`,
      );
      return quoted === line ||
        /^\s*value\b/.test(line) ||
        unlessValueless(replaceInCode(line, code, REDACTION, () => ""))
        ? quoted
        : undefined;
    },
  },
  {
    name: "account",
    says: "Put a made-up account id in place of the redacted one",
    mend: (line) => line.replaceAll(REDACTED_ACCOUNT, (_, start: string) => `${start}123456789012`),
  },
  {
    name: "alike",
    says: "Told apart the values that were redacted to the same text",
    mend: (line, _, seen) =>
      line.replaceAll(REDACTED_STRING, (text: string, index: number) => {
        const key = `${/([\w-]+)\s*=\s*$/.exec(line.slice(Math.max(0, index - 80), index))?.[1]} ${text}`;
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return seen.get(key) === 1 ? text : `${text.slice(0, -1)}${seen.get(key)}"`;
      }),
  },
  {
    name: "equals",
    says: "Added the missing equals sign",
    mend: (line) => line.replace(/^(\s*[a-z_]+) +("[^"]*")$/, "$1 = $2"),
  },
];

/** The text of a piece, with what reporters leave out or mangle put right. */
export function mendPiece(piece: Piece, file: string, assembly: Assembly, dropsBadLines: boolean): string {
  assembly.countCode(piece.lines);
  const name = piece.header
    ? addressOf({ type: piece.header.keyword, labels: piece.header.labels })
    : piece.lines[0]!.trim().split(/[\s=]/)[0]!;
  const propose = (rule: string, says: string): boolean =>
    rule === "quotes"
      ? assembly.propose(`quotes:${file}`, `${says} in ${file}.`, file)
      : assembly.propose(`${rule}:${file}:${name}`, `${says} in ${name}.`, file);

  const margin = new RegExp(String.raw`^\s{0,${piece.header?.indent ?? 0}}`);
  let lines = piece.lines.map((line) => line.replace(margin, ""));
  let { codes, nesting } = scanned(lines);
  /** A repair was undone to get the lines back, so they stay though they do not parse. */
  let isRestored = false;
  for (const rule of RULES) {
    const seen = new Map<string, number>();
    const mended = lines.map((line, at) => (codes[at] === undefined ? line : rule.mend(line, codes[at], seen)));
    if (mended.every((line, at) => line === lines[at])) continue;
    if (!propose(rule.name, rule.says)) {
      isRestored = true;
      continue;
    }
    lines = mended.filter((line) => line !== undefined);
    ({ codes, nesting } = scanned(lines));
  }

  const mayBeCut =
    piece.isLast && nesting.owed.length > 0 && lines.length > 1 && !/(?:[{}[\](),]|"[^"]*")$/.test(lines.at(-1)!);
  if (mayBeCut && propose("cut", "Left out the line in which the text breaks off")) {
    lines = lines.slice(0, -1);
    ({ nesting } = scanned(lines));
  }
  if (nesting.owed.length > 0 && !nesting.inHeredoc && propose("brackets", "Closed the brackets that were left open"))
    lines.push(...nesting.owed.toReversed());
  return (dropsBadLines && !isRestored ? withoutBadLines(lines, propose) : lines).join("\n");
}

/** Each line with its strings blanked out, unless it is a comment or in a heredoc, and the nesting after the last. */
function scanned(lines: readonly string[]): { codes: (string | undefined)[]; nesting: Nesting } {
  const nesting = new Nesting();
  const codes = lines.map((line) => {
    const isText = nesting.inHeredoc || /^\s*(?:#|\/\/)/.test(line);
    nesting.read(line);
    return isText ? undefined : withoutStrings(line);
  });
  return { codes, nesting };
}

/** As a last resort, leaves out lines that do not parse, if that is all it takes. */
function withoutBadLines(
  lines: readonly string[],
  propose: (rule: string, says: string) => boolean,
): readonly string[] {
  const kept = [...lines];
  const dropped: string[] = [];
  for (let tries = 0; tries <= MOST_DROPPED_LINES && kept.length > 0; tries++) {
    const text = `${kept.join("\n")}\n`;
    const [problem] = parseFile("piece.tf", text).diagnostics;
    if (!problem) {
      const listed = dropped.map((line) => line.trim()).join("; ");
      const says = `Left out what does not parse (${listed.slice(0, 80)})`;
      return dropped.length > 0 && propose("syntax", says) ? kept : lines;
    }
    dropped.push(...kept.splice(positionAt(text, problem.range?.start ?? 0).line - 1, 1));
  }
  return lines;
}
