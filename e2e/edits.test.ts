import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { test } from "vitest";
import { diskFolder } from "../src/cli/folder.ts";
import { gather, Memory } from "../src/core/internal.ts";
import { loader } from "../src/core/session/simulate.testing.ts";
import { expectSameAsFresh } from "../src/core/session/memory.testing.ts";

// The recorded configurations are edited at random. After each edit, a session with a memory must say what one without says.

const EVERY = Number(process.env.WHYPLAN_EDITS_EVERY ?? 8);
const SEED = Number(process.env.WHYPLAN_EDITS_SEED ?? 1);

const root = fileURLToPath(new URL("recordings", import.meta.url));
const recordings = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((path) => /expected.(?!0\.(9|10|11)\.)[^/\\]+\.plan\.txt$/.test(path))
  .sort()
  .filter((_, index) => index % EVERY === 0);

const replacing = (pattern, change) => (text, at) => {
  const matches = [...text.matchAll(pattern)];
  const match = matches[at % matches.length];
  return match ? text.slice(0, match.index) + change(...match) + text.slice(match.index + match[0].length) : text;
};

const EDITS = {
  "a comment at the top": (text) => `# Note\n${text}`,
  "a blank line": replacing(/\n/g, () => "\n\n"),
  "a space": replacing(/[=,(.[]/g, (mark) => `${mark} `),
  "a longer string": replacing(/(?<=[=[(,] ?"[^"\n]*)"/g, () => 'x"'),
  "another number": replacing(/(?<= )\d+$/gm, (digits) => String(Number(digits) + 1)),
  "the other bool": replacing(/\b(true|false)\b/g, (word) => String(word === "false")),
  "a sensitive value": replacing(/= ("[^"\n]*")$/gm, (_, text) => `= sensitive(${text})`),
  "a line less": replacing(/^ .*= .*[^[{(]\n/gm, () => ""),
  "two lines swapped": replacing(/^( .*[^[{(]\n)( .*[^[{(]\n)/gm, (_, first, second) => second + first),
  "a block less": replacing(/^\w.*\{\n( .*\n|\n)*\}\n/gm, () => ""),
  "a count": replacing(/^resource .*\{\n/gm, (header) => `${header}  count = 2\n`),
  "a stray quote": replacing(/=/g, () => '= "'),
};

const EDIT = fc.record({
  name: fc.constantFrom(...Object.keys(EDITS)),
  at: fc.noBias(fc.nat(9999)),
  isUndone: fc.boolean(),
});

function* revisions(original, edits) {
  let files = original;
  const paths = Object.keys(files).filter((path) => /\.(tf|tfvars)(\.json)?$/.test(path));
  yield ["the first plan", files];
  for (const { name, at, isUndone } of edits) {
    const path = paths[at % paths.length];
    const edited = { ...files, [path]: EDITS[name](files[path], at) };
    yield [`${name} in ${path}`, edited];
    if (isUndone) yield [`undoing ${name} in ${path}`, files];
    else files = edited;
  }
}

test.each(recordings.map((path, index) => [path, index]))("%s", async (recording, index) => {
  const [terraform, ...pins] = basename(recording, ".plan.txt").split("+");
  const providers = Object.fromEntries(pins.map((pin) => pin.split(/-(?=[^-]*$)/)));
  const edits = fc.sample(EDIT, { seed: SEED * 10_000 + index, numRuns: 6 });
  const memory = new Memory();
  const recorded = await gather(diskFolder(join(root, recording, "../..")), {}, loader);
  for (const [edit, files] of revisions(recorded.files, edits)) {
    await expectSameAsFresh({ files, terraform, providers }, memory, `after ${edit}`);
  }
});
