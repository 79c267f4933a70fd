import * as v from "valibot";
import { parse } from "yaml";
import type { FindingKind } from "../core/light.ts";
import type { Lesson } from "./lesson.ts";

const TEXT_FILE = "lesson.md";
const FIXED_FOLDER = "fixed/";

/** `{ terraform: 1.0.5, aws: 3.55.0 }`: every other key names a provider. */
const RELEASES = v.pipe(
  v.record(v.string(), v.string()),
  v.transform(({ terraform, ...providers }) => ({ ...(terraform && { terraform }), providers })),
);

const FRONT_MATTER = v.strictObject({
  order: v.number(),
  title: v.string(),
  errors: v.optional(v.array(v.string()), []),
  run: RELEASES,
  affected: v.optional(v.array(RELEASES), []),
  good: v.optional(v.array(RELEASES), []),
  finding: v.strictObject({
    kind: v.custom<FindingKind>((kind) => typeof kind === "string"),
    address: v.string(),
    attribute: v.optional(v.string(), ""),
  }),
  fix: v.string(),
  source: v.strictObject({ title: v.string(), url: v.pipe(v.string(), v.url()) }),
});

/** A lesson from the texts of its folder, with its place in the gallery. A malformed one throws, naming the fault. */
export function readLesson(id: string, folder: Readonly<Record<string, string>>): { order: number; lesson: Lesson } {
  const fail = (problem: string): never => {
    throw new Error(`${id}/${TEXT_FILE}: ${problem}`);
  };
  const text = (folder[TEXT_FILE] ?? fail("the file is missing")).replaceAll("\r\n", "\n");
  const [, head = "", body = ""] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? fail("it must begin with front matter");
  const parsed = v.safeParse(FRONT_MATTER, parse(head));
  const { order, title, errors, run, affected, good, finding, fix, source } = parsed.success
    ? parsed.output
    : fail(v.summarize(parsed.issues));

  const sections = new Map(
    [...body.matchAll(/^## (.+)\n([^]*?)(?=^## |$(?![^]))/gm)].map(([, name, content]) => [name!, content!.trim()]),
  );
  const section = (name: string): string => sections.get(name) || fail(`the section "${name}" is missing`);
  const [question = "", ...options] = section("Guess").split(/^- (?=\[[ x]\] )/m);
  const answer = options.findIndex((option) => option.startsWith("[x]"));
  if (answer === -1) fail("the guess needs its right choice marked [x]");

  const files = Object.entries(folder).filter(([path]) => path !== TEXT_FILE);
  const fixed = files.filter(([path]) => path.startsWith(FIXED_FOLDER));
  const lesson: Lesson = {
    id,
    title,
    symptom: unwrapped(section("Symptom")),
    errors,
    scenario: { files: Object.fromEntries(files.filter((file) => !fixed.includes(file))), ...run },
    guess: {
      question: unwrapped(question),
      choices: options.map((option) => unwrapped(option.slice("[x]".length))),
      answer,
    },
    explanation: unwrapped(section("Why")),
    finding,
    fix: {
      title: fix,
      text: unwrapped(section("Fix")),
      files: Object.fromEntries(fixed.map(([path, content]) => [path.slice(FIXED_FOLDER.length), content])),
    },
    releases: { text: unwrapped(section("Releases")), affected, good },
    source,
  };
  return { order, lesson };
}

function unwrapped(text: string): string {
  return text.trim().replaceAll(/(?<!\n)\n(?!\n) */g, " ");
}
