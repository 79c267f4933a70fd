import type { Examination } from "./examination.ts";
import { pattern, type Hypothesis } from "./formats.ts";
import { escaped } from "./re2.ts";

/** Pairs of meaningless words. A validator that takes both of a pair takes names of the user's own choosing. */
const WORDS = [
  ["qzwordk", "mvexatb"],
  ["qzw", "mvx"],
  ["QZWORDK", "MVEXATB"],
  ["Qzword7k", "Mvexa3tb"],
  ["qzwordkmvexatbjf", "mvexatbqzwordkjf"],
  ["Qzword7k_Mvexa3tb", "Mvexa3tb_Qzword7k"],
] as const;

/** Each group is tried through its first and last character. All that is not ASCII is one group. */
const GROUPS = [
  { source: "a-z", examples: "az", words: "a-z" },
  { source: "A-Z", examples: "AZ", words: "A-Z" },
  { source: "\\d", examples: "07", words: "0-9" },
  { source: "\\u{80}-\\u{10ffff}", examples: "é中", words: "letters beyond ASCII" },
  { source: "\\0-\\x1f", examples: "\n\t", words: "line ends" },
  ...Array.from(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", (character) => ({
    source: escaped(character, true),
    examples: character,
    words: character === " " ? "spaces" : character,
  })),
];

type Group = (typeof GROUPS)[number];

/** These are often allowed at one end only. */
const AT_ENDS = "*./_-@$#";
const LONGEST = 4000;

const classOf = (groups: readonly Group[]): string => `[${groups.map(({ source }) => source).join("")}]`;
const listOf = (groups: readonly Group[]): string => groups.map(({ words }) => words).join(" ");

/** What a validator of names may ask: which characters may stand where, and how many. `constants` are texts in its code. */
export async function nameHypotheses(exam: Examination, constants: readonly string[]): Promise<Hypothesis[]> {
  let word: string | undefined;
  for (const [one, other] of WORDS) if (!word && (await exam.accepts(one)) && (await exam.accepts(other))) word = one;
  const inside = (text: string): string => word!.slice(0, 2) + text + word!.slice(2);
  if (!word || !(await exam.accepts(inside(word[1]!)))) return [];

  const allowed = async (groups: readonly Group[], place: (character: string) => string): Promise<Group[]> => {
    const found: Group[] = [];
    for (const group of groups) if ((await exam.among(Array.from(group.examples, place))).length > 0) found.push(group);
    return found;
  };
  const takesAll = await exam.accepts(inside(GROUPS.map(({ examples }) => examples[0]).join("")));
  const middle = takesAll ? GROUPS : await allowed(GROUPS, inside);
  const common = GROUPS.filter(
    (group, index) =>
      index < 3 || AT_ENDS.includes(group.examples) || (group.examples === " " && middle.includes(group)),
  );
  const first = await allowed(common, (character) => character + word);
  const last = await allowed(common, (character) => word + character);
  // An accepted text of another form, such as a path, may hold characters that a plain name cannot.
  const anywhere = GROUPS.filter((group) => exam.accepted.some((text) => new RegExp(classOf([group]), "u").test(text)));
  const others = (groups: readonly Group[]): Group[] =>
    common.filter((one) => anywhere.includes(one) && !groups.includes(one));
  const separators = Array.from("-._/ ").filter((character) => middle.some(({ examples }) => examples === character));
  await exam.among(separators.map((character) => inside(character.repeat(2))));
  const affixes = constants.filter((text) => /^[\w-]{2,20}$/.test(text));
  await exam.among(affixes.flatMap((text) => [text + word, word + text]));

  const refusing = (source: string, must: string): Hypothesis => ({ ...pattern(source, must), not: true });
  const barred = GROUPS.filter((group) => !anywhere.includes(group));
  return [
    ...(await lengthHypotheses(exam, word, separators)),
    refusing(
      classOf(barred),
      barred.length < anywhere.length ? `hold none of ${listOf(barred)}` : `hold only ${listOf(anywhere)}`,
    ),
    refusing(`^${classOf(others(first))}`, `not begin with ${listOf(others(first))}`),
    refusing(`${classOf(others(last))}$`, `not end with ${listOf(others(last))}`),
    ...separators.map((character) => refusing(`${escaped(character)}{2}`, `not hold "${character.repeat(2)}"`)),
    ...affixes.flatMap((text) => [
      refusing(`^${text}`, `not begin with ${text}`),
      refusing(`${text}$`, `not end with ${text}`),
    ]),
  ];
}

async function lengthHypotheses(exam: Examination, word: string, separators: readonly string[]): Promise<Hypothesis[]> {
  const sized = (length: number): string => word.repeat(length).slice(0, length - 1) + word.at(-1);
  let min = 1;
  while (min < word.length && !(await exam.accepts(sized(min)))) min++;
  if (await exam.accepts(sized(LONGEST))) return [{ kind: "bytes", min }];
  let [max, tooLong] = [word.length, LONGEST];
  while (tooLong - max > 1) {
    const between = Math.max(max + 1, Math.floor(Math.sqrt(max * tooLong)));
    if (await exam.accepts(sized(between))) max = between;
    else tooLong = between;
  }
  // The limit may be one on each label of a longer name.
  await exam.among(separators.map((character) => sized(max) + character + word));
  return [
    { kind: "characters", max },
    { kind: "bytes", min },
  ];
}
