import type { Scenario, StepName } from "../../session/index.ts";
import { SECRET_PATTERNS } from "../export/secrets.ts";
import type { Keeps } from "./minimise.ts";

interface Kind {
  /** The first group is what gets replaced. */
  readonly pattern: RegExp;
  /** `number` counts the replacements of this kind, from 1. */
  readonly standIn: (number: number, found: string) => string;
  /** Where it is replaced, if not wherever it stands as a whole word. */
  readonly where?: Place;
}

/** Sticky patterns for the two ends of a text. The text itself may be longer than a pattern can be. */
type Place = readonly [start: RegExp, end: RegExp];

const WHOLE_WORD: Place = [/(?<![A-Za-z\d])/y, /(?![A-Za-z\d])/y];

const numbered =
  (word: string) =>
  (number: number): string =>
    number === 1 ? word : `${word}${number}`;

/** A resource's own name goes first, or its entry in the state would be taken for a name argument. */
const KINDS: readonly Kind[] = [
  {
    pattern: /^(?:resource|data) "[\w-]+" "([\w-]+)"/gm,
    standIn: numbered("this"),
    where: [/(?<=^(?:resource|data) "[\w-]+" "|\b[a-z\d]+_\w+\.|"type": "\w+",\s+"name": ")/my, /(?![\w-])/y],
  },
  {
    pattern: /^module "([\w-]+)"/gm,
    standIn: numbered("child"),
    where: [/(?<=^module "|\bmodule\.)/my, /(?![\w-])/y],
  },
  ...SECRET_PATTERNS.map(([, pattern]): Kind => ({ pattern, standIn: (number) => `redacted-${number}` })),
  { pattern: /\b(\d{12})\b/g, standIn: (number) => String(123456789011 + number) },
  {
    pattern: /\b([a-z]{1,12}-[\da-f]{6,17})\b/g,
    standIn: (number, found) => `${found.split("-")[0]}-${String(number).padStart(8, "0")}`,
  },
  {
    pattern: /\b([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b/g,
    standIn: (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`,
  },
  {
    pattern:
      /(?<![\w-])((?!amazonaws|example|terraform|opentofu|github|googleapis)[a-z\d-]{2,63}\.(?:com|net|org|io|dev|cloud|internal|co\.uk))(?![\w.-])/g,
    standIn: (number) => `${numbered("example")(number)}.com`,
  },
  {
    pattern: /\b((?!10\.|0\.0\.|192\.168\.|172\.)\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3})(?![\d/])/g,
    standIn: (number) => `203.0.113.${number}`,
  },
  {
    pattern:
      /\b(?:\w*[nN]ame|description|bucket|\w*identifier|Owner|Team|Project)"? *[=:] *"([^"$\n]{3,200})"(?<!"(?:aws_)?\w+_\w+")/g,
    standIn: numbered("sample"),
    where: [/(?<=[=:] {0,40}")/y, /"/y],
  },
];

/** Replaces names, ids and secrets one at a time, and keeps each replacement after which the finding is still there. */
export async function anonymise(
  scenario: Scenario,
  name: StepName,
  keeps: Keeps,
): Promise<{ scenario: Scenario; replaced: number; kept: string[] }> {
  let current = { scenario, name };
  let replaced = 0;
  const kept: string[] = [];
  for (const { pattern, standIn, where = WHOLE_WORD } of KINDS) {
    const found = new Set(
      textsOf(current.scenario).flatMap((text) => [...text.matchAll(pattern)].map(([, match]) => match!)),
    );
    let number = 0;
    for (const text of found) {
      if (/^(?:this|child|sample)\d*$/.test(text) || text.trim() === "") continue;
      let replacement = standIn(++number, text);
      while (found.has(replacement) && replacement !== text) replacement = standIn(++number, text);
      const replace = (within: string): string => replaceAt(where, within, text, replacement);
      const candidate = {
        scenario: mapTexts(current.scenario, replace),
        name: { ...current.name, address: replace(current.name.address) },
      };
      if (await keeps(candidate.scenario, candidate.name)) [current, replaced] = [candidate, replaced + 1];
      else kept.push(text);
    }
  }
  return { scenario: current.scenario, replaced, kept };
}

function replaceAt([start, end]: Place, within: string, text: string, replacement: string): string {
  return within.replaceAll(text, (_, at: number) => {
    [start.lastIndex, end.lastIndex] = [at, at + text.length];
    return start.test(within) && end.test(within) ? replacement : text;
  });
}

function textsOf({ files, variables = {}, standIns = {}, reported = "" }: Scenario): string[] {
  return [files, variables, standIns].flatMap((texts) => Object.values(texts)).concat(reported);
}

function mapTexts(scenario: Scenario, change: (text: string) => string): Scenario {
  const each = (texts: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, change(text)]));
  const { files, variables, standIns, reported } = scenario;
  return {
    ...scenario,
    files: each(files),
    variables: variables && each(variables),
    standIns: standIns && each(standIns),
    reported: reported && change(reported),
  };
}
