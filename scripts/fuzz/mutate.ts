import type { Random } from "../differential/random.ts";

/** Pieces that mean something to one of the parsers, or that are awkward for any. */
const PIECES = [
  ...`{ } [ ] ( ) " \\ \${ %{ ~} $\${ , . = : ? * ... => :: # // /* */ - ! < > + ~ \` ' | 0 -1 1e999 0x1F 09 1.5`.split(
    " ",
  ),
  ...'null true for in if else endif endfor __proto__ constructor count each self var. local. module. .*. [*] [] {} ""'.split(
    " ",
  ),
  ..."\n|\r\n|\t| |\0|\u001B[0m|\uFEFF|\uD800|😀|é|“|<<EOT\n|<<-EOT\n|\nEOT\n|```\n|\\u12|-/+ |  # | -> |Error: ".split(
    "|",
  ),
];

type Mutation = (text: string, random: Random, samples: readonly string[]) => string;

function stretch(text: string, random: Random): [start: number, end: number] {
  const start = random.between(0, text.length);
  return [start, Math.min(text.length, start + random.between(1, random.pick([3, 20, 200])))];
}

function spliced(text: string, [start, end]: readonly [number, number], piece: string): string {
  return text.slice(0, start) + piece + text.slice(end);
}

function inserted(text: string, random: Random, piece: string): string {
  const at = random.between(0, text.length);
  return spliced(text, [at, at], piece);
}

/** Swapping whole words, strings or lines keeps most of the structure, and so reaches past the first error. */
function swapping(pattern: RegExp): Mutation {
  return (text, random, samples) => {
    const own = [...text.matchAll(pattern)];
    const others = random.pick(samples).match(pattern);
    if (own.length === 0 || !others) return text;
    const { index, 0: old } = random.pick(own);
    return spliced(text, [index, index + old.length], random.chance(0.2) ? random.pick(PIECES) : random.pick(others));
  };
}

const MUTATIONS: readonly Mutation[] = [
  (text, random) => spliced(text, stretch(text, random), ""),
  (text, random) => spliced(text, stretch(text, random), random.pick(PIECES)),
  (text, random) => inserted(text, random, random.pick(PIECES)),
  (text, random) => inserted(text, random, text.slice(...stretch(text, random))),
  (text, random) => text.slice(0, random.between(0, text.length)),
  (text, random) =>
    random.chance(0.1) ? inserted(text, random, random.pick(PIECES).repeat(random.pick([300, 20_000]))) : text,
  swapping(/[\w.-]+/g),
  swapping(/"[^"\n]*"/g),
  swapping(/(?<=[=:] ).+/g),
  swapping(/.*\n/g),
];

export function mutant(random: Random, samples: readonly string[]): string {
  return random
    .several(1, 4, () => random.pick(MUTATIONS))
    .reduce((text, mutate) => mutate(text, random, samples), random.pick(samples));
}

/** Cuts ever smaller pieces out of a text for as long as it still fails. */
export async function shrunk(text: string, fails: (text: string) => Promise<boolean>): Promise<string> {
  let best = text;
  let tries = 2_000;
  for (let size = best.length >> 1; size >= 1; size >>= 1) {
    for (let at = 0; at < best.length && tries-- > 0;) {
      const shorter = spliced(best, [at, at + size], "");
      if (await fails(shorter)) best = shorter;
      else at += size;
    }
  }
  return best;
}
