import type { Validator } from "../../core/harvest.ts";
import type { Opaque } from "../declared/validators.ts";
import { limitIn } from "../probes/limit-text.ts";
import type { Examination } from "./examination.ts";
import { FORMATS, OTHER_TEXTS, pattern, type Format, type Hypothesis } from "./formats.ts";
import { idHypotheses } from "./ids.ts";
import { nameHypotheses } from "./names.ts";
import { escaped, samplesOf, translate, type Pattern } from "./re2.ts";

const MOST_CONSTANTS = 20;
const MOST_WORDS = 40;
const NUMBERS = [-1, 0, 1, 2, 3, 5, 7, 10, 30, 60, 100, 400, 1000, 1024, 3600, 65_535, 100_000, 2_000_000_000];

/**
 * Finds out what a validation function asks by showing it values. Hypotheses come from its name, from the patterns and
 * constants in its code, and from its answers. One is kept only if no value that the function accepts breaks it.
 */
export async function learn(opaque: Opaque, exam: Examination, type: "string" | "int" | "float"): Promise<Validator> {
  const hypotheses = type === "string" ? await textHypotheses(opaque, exam) : await rangeHypotheses(exam, type);
  const { validator, complete } = exam.conclude(hypotheses);
  if (complete || (opaque.isType && exam.accepted.length > 0 && exam.refused.size === 0)) return validator;
  return { ...validator, of: [...validator.of, { kind: "unmodelled", name: opaque.name }] };
}

async function textHypotheses(
  { name = "", texts = [], calls = [], isType }: Opaque,
  exam: Examination,
): Promise<Hypothesis[]> {
  await exam.among(["qzword", ""]);
  const shared = FORMATS.find(({ names }) => names?.test(name));
  if (shared && (await exam.among(shared.good)).length > 0) return formatHypotheses(exam, shared, texts);

  const listed = limitIn(exam.refused.get("qzword") ?? "");
  if (listed?.kind === "allowed" && calls.length === 0) {
    const values = listed.values.filter(Boolean);
    // A value with a space in it comes apart in a list without quotes, and is then refused.
    const tried = values.slice(0, MOST_WORDS);
    if (tried.length > 0 && (await exam.among(tried)).length === tried.length) {
      await exam.among([tried[0]!.toLowerCase(), tried[0]!.toUpperCase(), ...(isType ? [] : OTHER_TEXTS)]);
      return [undefined, true].map((anyCase) => ({ kind: "one-of", values, anyCase }));
    }
  }

  // A function that tries several parsers tells only of the last.
  const parsers = calls.filter((symbol) => /I[Dd](Insensitively)?$/.test(symbol));
  const ids = parsers.length <= 1 && !texts.some(isPattern) ? await idHypotheses(exam) : undefined;
  if (ids) return ids;

  await exam.among([...FORMATS.flatMap(({ good }) => good.slice(0, 2)), ...OTHER_TEXTS]);
  const sources = [...new Set([...quotedIn(exam), ...texts].filter(isPattern))];
  await exam.among(sources.flatMap((go) => [...samplesOf(go, 8), `${samplesOf(go, 1)[0]}qzword`]));
  const constants = texts.filter((text) => !isPattern(text) && /^[^\s%]{1,60}$/.test(text)).slice(0, MOST_CONSTANTS);
  const keywords = wordsIn(exam);
  const affixes = [...constants, ...keywords].filter((text) => /^\W|\W$/.test(text));
  await exam.among([...constants, ...keywords, ...affixes.flatMap((text) => [`${text}qzword`, `qzword${text}`])]);
  const names = await nameHypotheses(exam, constants);
  if (names.length === 0) await exam.among(exam.accepted.filter(Boolean).slice(0, 3).flatMap(mutations));
  const formats: Hypothesis[] = [];
  for (const format of FORMATS) {
    const isSpokenOf = format.onlyIf?.test(`${name} ${exam.refused.get("qzword")}`) ?? true;
    if (isSpokenOf && names.length === 0 && format.good.some((text) => exam.accepted.includes(text)))
      formats.push(...(await formatHypotheses(exam, format, texts)));
  }
  // A value may have to match a pattern, or one of several. One that is open at an end may be one that it must not match.
  const matches = sources.map((go) => ({ kind: "pattern", ...translate(go)! }) as const);
  const isNumeric = formats.some((rule) => rule.must?.endsWith("number") && exam.bearsOut(rule));
  return [
    ...matches,
    ...formats,
    ...matches.filter(({ source }) => !/^\^.*\$$/.test(source)).map((open) => ({ ...open, not: true })),
    ...(matches.length > 1 ? [eitherOf(matches)] : []),
    ...(await keywordHypotheses(exam)),
    ...(isNumeric ? await rangeHypotheses(exam, "int") : []),
    ...names,
    pattern(/\S/, "not be blank"),
    ...(names.length > 0 || parsers.length > 1
      ? []
      : constants.filter((text) => /^[\w/]+[-/:_]\/*$/.test(text)).map(beginning)),
  ];
}

/** For a function that takes only words of its own message, as in "must be either BASIC or FULL". */
async function keywordHypotheses(exam: Examination): Promise<Hypothesis[]> {
  const message = exam.refused.get("qzword") ?? "";
  const words = [...new Set(message.match(/[A-Za-z][\w-]*/g))];
  const onlyWords = (): boolean => exam.accepted.every((text) => text === "" || words.includes(text));
  if (!/one of|either|valid values| or /i.test(message) || words.length > MOST_WORDS || !onlyWords()) return [];
  const values = await exam.among(words);
  if (values.length < 2 || !onlyWords()) return [];
  await exam.among([values[0]!.toLowerCase(), values[0]!.toUpperCase()]);
  return [undefined, true].map((anyCase) => ({ kind: "one-of", values, anyCase }));
}

function beginning(text: string): Hypothesis {
  return pattern(`^${Array.from(text, (character) => escaped(character)).join("")}`, `begin with ${text}`);
}

async function formatHypotheses(exam: Examination, format: Format, texts: readonly string[]): Promise<Hypothesis[]> {
  const rules = format.rules(texts);
  if (rules.some(([rule]) => exam.bearsOut(rule)))
    await exam.among([...format.good, ...rules.flatMap(([, ...bad]) => bad)]);
  return rules.map(([rule]) => rule);
}

function isPattern(text: string): boolean {
  return (
    /^\^|\$$|\\[Adsw]|\[[^\]]+\]|\.[*+]|\w\|\w|--/.test(text) &&
    !/%[dqsv]|\w \w+ \w/.test(text) &&
    translate(text) !== undefined
  );
}

function eitherOf(patterns: readonly Pattern[]): Hypothesis {
  return pattern(patterns.map(({ source }) => source).join("|"), undefined, patterns.find(({ flags }) => flags)?.flags);
}

/** Without the text that each is about. */
function messagesOf(exam: Examination): string[] {
  const plain = [...exam.refused].filter(([text]) => /^[\w -]*$/.test(text));
  return [...new Set(plain.map(([text, error]) => (text.length > 3 ? error.replaceAll(text, "") : error)))];
}

/** Some messages quote a pattern that the function puts together as it runs. */
function quotedIn(exam: Examination): string[] {
  const quoted = messagesOf(exam).flatMap((message) => message.match(/"(?:[^"\\\n]|\\["\\])*"/g) ?? []);
  return [...new Set(quoted)].map((text) => text.slice(1, -1).replaceAll(/\\(.)/g, "$1"));
}

/** A message often names the keywords that would pass too, which the code holds in no constant if they are short. */
function wordsIn(exam: Examination): string[] {
  const words = messagesOf(exam).flatMap(
    (message) => message.match(/(?<=["'`])[\w*$/.:-]+(?=["'`])|\b[A-Z][\w-]+|(?<=\bor )[\w-]+/g) ?? [],
  );
  return [...new Set(words)].slice(0, MOST_CONSTANTS);
}

function mutations(text: string): string[] {
  const [upper, lower] = [text.toUpperCase(), text.toLowerCase()];
  return [
    `${text}q`,
    `q${text}`,
    `${text} `,
    `${text}/`,
    text.slice(1),
    text.slice(0, -1),
    upper,
    lower,
    `${text},${text}`,
    text.replaceAll(/\d/g, "9"),
  ];
}

/** A bound counts if it is the last number accepted, and either small or named in a message. */
async function rangeHypotheses(exam: Examination, type: "int" | "float"): Promise<Hypothesis[]> {
  await exam.among(NUMBERS.map(String));
  const named = [
    ...new Set(
      messagesOf(exam)
        .flatMap((message) => message.match(/-?\d+(?:\.\d+)?/g) ?? [])
        .map(Number),
    ),
  ];
  const step = type === "int" ? 1 : 0.001;
  const bounds = [0, 1, 65_535, ...named]
    .filter((bound) => Math.abs(bound) < 2 ** 40 && (type === "float" || Number.isInteger(bound)))
    .slice(0, 40);
  const hypotheses: Hypothesis[] = [];
  for (const bound of bounds) {
    await exam.among([bound - step, bound + step].map(String));
    if (!(await exam.accepts(String(bound)))) continue;
    if (exam.refused.has(String(bound - step))) hypotheses.push({ kind: "range", min: bound });
    if (exam.refused.has(String(bound + step)) && bound > 1) hypotheses.push({ kind: "range", max: bound });
  }
  return exam.refused.size === 1 ? [{ kind: "one-of", values: ["0"], not: true }, ...hypotheses] : hypotheses;
}
