import type { Finding, Fix, Scenario, StepName } from "../core/light.ts";
import type { FileEdit } from "../markdown/edit.ts";
import type { Chapter } from "./chapters.ts";

/** A finding or a cause, by the name of its story. */
export type Claim = Pick<StepName, "kind" | "address" | "attribute">;

/**
 * A real scenario with a short text. The steps are not here: they come from the core.
 * Texts are plain, with `code` in backticks and a blank line between paragraphs.
 */
export interface Lesson {
  /** The folder's name, and the lesson's part of its URL. */
  readonly id: string;
  readonly chapter: Chapter;
  /** Its place within the chapter. */
  readonly order: number;
  readonly title: string;
  /** What the reader sees, in a sentence or two. */
  readonly symptom: string;
  /** Plain phrases that someone with this problem would search by. */
  readonly search: readonly string[];
  /** Texts of the errors that it prints. */
  readonly errors: readonly string[];
  readonly scenario: Scenario;
  /** The files as they were at the last apply, where the lesson's state was made from them. */
  readonly earlier?: Scenario["files"];
  /** The edit that was made since. */
  readonly edit?: readonly FileEdit[];
  /** For the reader to make before the answer is shown. `answer` is a position in `choices`. */
  readonly guess: { readonly question: string; readonly choices: readonly string[]; readonly answer: number };
  readonly explanation: string;
  /** The finding that the scenario raises first. A lesson has one of `finding`, `cause` and `expression`. */
  readonly finding?: Claim;
  /** The first cause of a plan that has no finding. */
  readonly cause?: Claim;
  /** What to step through, as `whyplan why` takes it, and the value that it comes to. */
  readonly expression?: { readonly subject: string; readonly value: string };
  /** The story that the lesson opens on. */
  readonly step: StepName;
  /** In the built site, the file that has its plan, findings and story. */
  readonly openingFile?: string;
  /** Something for the reader to change, and what to look for then. */
  readonly exercise?: string;
  /** Without a title it is advice only. `fixFor` gives its edits. */
  readonly fix?: { readonly title?: string; readonly text: string; readonly files: Scenario["files"] };
  /** Which releases are affected, in words, and some that are and are not. */
  readonly releases: {
    readonly text?: string;
    readonly affected: readonly Pick<Scenario, "terraform" | "providers">[];
    readonly good: readonly Pick<Scenario, "terraform" | "providers">[];
  };
  /** The public thread or documentation. */
  readonly source?: { readonly title: string; readonly url: string };
}

/** By its id, or else the first that teaches the kind of that name. */
export function findLesson(lessons: readonly Lesson[], name: string): Lesson | undefined {
  return (
    lessons.find(({ id }) => id === name) ?? lessons.find(({ finding, cause }) => (finding ?? cause)?.kind === name)
  );
}

/** The words above a lesson that is shared or embedded as it is. */
export function wordsOf({ title, symptom }: Lesson): { readonly title: string; readonly note: string } {
  return { title, note: symptom.replaceAll("`", "") };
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
  if (!fix?.title) return undefined;
  const edits = Object.entries(fix.files).map(([file, text]) => ({
    range: { file, start: 0, end: scenario.files[file]?.length ?? 0 },
    text,
  }));
  if (edits.length > 0) return { title: fix.title, edits };
  return findings
    .filter(({ kind }) => kind === finding?.kind)
    .flatMap(({ fixes }) => fixes)
    .find(({ title }) => title === fix.title);
}
