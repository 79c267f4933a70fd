import * as v from "valibot";
import { parse } from "yaml";
import { SCENARIO } from "../core/light.ts";
import { CHAPTERS, type Chapter } from "./chapters.ts";
import type { Lesson } from "./lesson.ts";

const TEXT_FILE = "lesson.md";
const FIXED_FOLDER = "fixed/";
const EARLIER_FOLDER = "before/";
const REAL_PLANS = ["plan.json", "plan.txt"];
const REPORT_FILE = "reported.txt";

/** `{ terraform: 1.0.5, aws: 3.55.0 }`: every other key names a provider. */
const RELEASES = v.pipe(
  v.record(v.string(), v.string()),
  v.transform(({ terraform, ...providers }) => ({ ...(terraform && { terraform }), providers })),
);

const CLAIM = v.strictObject({ kind: v.string(), address: v.string(), attribute: v.optional(v.string(), "") });

const FRONT_MATTER = v.pipe(
  v.strictObject({
    chapter: v.picklist(Object.keys(CHAPTERS) as Chapter[]),
    order: v.number(),
    title: v.string(),
    search: v.array(v.string()),
    errors: v.optional(v.array(v.string()), []),
    run: RELEASES,
    options: v.optional(v.record(v.string(), v.unknown())),
    affected: v.optional(v.array(RELEASES), []),
    good: v.optional(v.array(RELEASES), []),
    finding: v.optional(CLAIM),
    cause: v.optional(CLAIM),
    expression: v.optional(v.strictObject({ subject: v.string(), value: v.string() })),
    fix: v.optional(v.string()),
    source: v.optional(v.strictObject({ title: v.string(), url: v.pipe(v.string(), v.url()) })),
  }),
  v.check(
    ({ finding, cause, expression }) => [finding, cause, expression].filter(Boolean).length === 1,
    "it needs exactly one of finding, cause and expression",
  ),
);

/** A lesson from the texts of its folder. A malformed one throws, naming the fault. */
export function readLesson(id: string, folder: Readonly<Record<string, string>>): Lesson {
  const fail = (problem: string): never => {
    throw new Error(`${id}/${TEXT_FILE}: ${problem}`);
  };
  const checked = <Output>(shape: v.GenericSchema<unknown, Output>, input: unknown): Output => {
    const parsed = v.safeParse(shape, input);
    return parsed.success ? parsed.output : fail(v.summarize(parsed.issues));
  };
  const text = (folder[TEXT_FILE] ?? fail("the file is missing")).replaceAll("\r\n", "\n");
  const [, head = "", body = ""] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? fail("it must begin with front matter");
  const { run, options, affected, good, fix, ...facts } = checked(FRONT_MATTER, parse(head));

  const sections = new Map(
    [...body.matchAll(/^## (.+)\n([^]*?)(?=^## |$(?![^]))/gm)].map(([, name, content]) => [name!, content!.trim()]),
  );
  const section = (name: string): string => sections.get(name) || fail(`the section "${name}" is missing`);
  const optional = (name: string): string | undefined => (sections.has(name) ? unwrapped(section(name)) : undefined);
  const [question = "", ...choices] = section("Guess").split(/^- (?=\[[ x]\] )/m);
  const answer = choices.findIndex((choice) => choice.startsWith("[x]"));
  if (answer === -1) fail("the guess needs its right choice marked [x]");

  const under = (prefix: string): [string, string][] =>
    Object.entries(folder).flatMap(([path, content]) =>
      path.startsWith(prefix) ? [[path.slice(prefix.length), content]] : [],
    );
  const files = Object.entries(folder).filter(
    ([path]) =>
      ![TEXT_FILE, REPORT_FILE, ...REAL_PLANS].includes(path) &&
      ![FIXED_FOLDER, EARLIER_FOLDER].some((prefix) => path.startsWith(prefix)),
  );
  const plan = REAL_PLANS.map((name) => folder[name]).find(Boolean);
  const reported = folder[REPORT_FILE];
  const earlier = under(EARLIER_FOLDER);
  return {
    id,
    ...facts,
    symptom: unwrapped(section("Symptom")),
    scenario: checked(SCENARIO, {
      files: Object.fromEntries(files),
      ...run,
      ...options,
      ...(plan && { plan }),
      ...(reported && { reported }),
    }),
    earlier: earlier.length > 0 ? Object.fromEntries(earlier) : undefined,
    guess: {
      question: unwrapped(question),
      choices: choices.map((choice) => unwrapped(choice.slice("[x]".length))),
      answer,
    },
    explanation: unwrapped(section("Why")),
    step: facts.finding ?? facts.cause ?? { kind: "expression", address: facts.expression!.subject, attribute: "" },
    exercise: optional("Try"),
    fix:
      fix || sections.has("Fix")
        ? { title: fix, text: unwrapped(section("Fix")), files: Object.fromEntries(under(FIXED_FOLDER)) }
        : undefined,
    releases: { text: optional("Releases"), affected, good },
  };
}

function unwrapped(text: string): string {
  return text.trim().replaceAll(/(?<!\n)\n(?!\n) */g, " ");
}
