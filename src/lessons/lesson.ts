import type { Finding, FindingKind, Fix, Scenario } from "../core/light.ts";

/**
 * A real scenario with a short text. The steps are not here: they come from the core, with the finding.
 * Texts are plain, with `code` in backticks and a blank line between paragraphs.
 */
export interface Lesson {
  /** The folder's name, and the lesson's part of its URL. */
  readonly id: string;
  readonly title: string;
  /** What the reader sees go wrong, in a sentence or two. */
  readonly symptom: string;
  /** Texts of the errors that it prints, for finding the lesson by. */
  readonly errors: readonly string[];
  readonly scenario: Scenario;
  /** For the reader to make before the answer is shown. `answer` is a position in `choices`. */
  readonly guess: { readonly question: string; readonly choices: readonly string[]; readonly answer: number };
  readonly explanation: string;
  /** The finding that the scenario raises first. It is also the name of the story to open. */
  readonly finding: { readonly kind: FindingKind; readonly address: string; readonly attribute: string };
  /** `fixFor` gives its edits. */
  readonly fix: { readonly title: string; readonly text: string; readonly files: Scenario["files"] };
  /** Which releases are affected, in words, and some that are and are not. */
  readonly releases: {
    readonly text: string;
    readonly affected: readonly Pick<Scenario, "terraform" | "providers">[];
    readonly good: readonly Pick<Scenario, "terraform" | "providers">[];
  };
  /** The public thread or documentation. */
  readonly source: { readonly title: string; readonly url: string };
}

/**
 * The lesson's one-click fix, for the scenario as it stands now. It is the finding's own fix of that title, unless
 * the lesson brings fixed files.
 */
export function fixFor(
  { fix, finding }: Lesson,
  scenario: Scenario,
  findings: readonly Pick<Finding, "kind" | "fixes">[],
): Fix | undefined {
  const edits = Object.entries(fix.files).map(([file, text]) => ({
    range: { file, start: 0, end: scenario.files[file]?.length ?? 0 },
    text,
  }));
  if (edits.length > 0) return { title: fix.title, edits };
  return findings
    .filter(({ kind }) => kind === finding.kind)
    .flatMap(({ fixes }) => fixes)
    .find(({ title }) => title === fix.title);
}

/** Lessons by symptom or by the text of an error. A pasted error holds the lesson's text, and typed words are held by it. */
export function searchLessons(lessons: readonly Lesson[], query: string): Lesson[] {
  const wanted = plain(query);
  const quoted = lessons.filter(({ errors }) => errors.some((error) => wanted.includes(plain(error))));
  const described = lessons.filter(({ title, symptom, errors, finding }) => {
    const text = plain([title, symptom, ...errors, finding.kind, finding.address, finding.attribute].join(" "));
    return wanted.split(" ").every((word) => text.includes(word));
  });
  return [...new Set([...quoted, ...described])];
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
