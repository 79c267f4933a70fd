import type { Bookmark, Work } from "../store/work.ts";
import { BLANK, EXAMPLE } from "./example.ts";

export type Opened = ({ readonly work: Work } & Bookmark) | { readonly problem: string };

const LESSON = "#lesson=";

export const BLANK_FRAGMENT = "#new";
export const EXAMPLE_FRAGMENT = "#example";

export function lessonFragment(id: string): string {
  return LESSON + id;
}

export function isLessonFragment(fragment: string): boolean {
  return fragment.startsWith(LESSON);
}

async function readLesson(wanted: string): Promise<Opened> {
  const { findLesson, LESSONS, wordsOf } = await import("../../lessons/index.ts");
  const lesson = findLesson(LESSONS, wanted);
  if (!lesson) return { problem: "There is no lesson of that name. The link may have been cut." };
  const { id, scenario, step } = lesson;
  return { work: { scenario, picked: [], ...wordsOf(lesson), lessonWords: wordsOf(lesson), lesson: id }, step };
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** What the part of an address from its `#` on stands for. */
export async function readFragment(fragment: string): Promise<Opened> {
  if (fragment === BLANK_FRAGMENT) return { work: BLANK };
  if (fragment === EXAMPLE_FRAGMENT) return { work: EXAMPLE };
  // Mail and chat programs take the punctuation after a link as part of it.
  if (isLessonFragment(fragment)) return readLesson(/^(\w+(-\w+)*)?/.exec(fragment.slice(LESSON.length))![0]);
  const { decodeLink } = await import("../share/decode.ts");
  const decoded = await decodeLink(fragment);
  // In one task, reading a long link and drawing its work would hold up the page.
  await nextTask();
  if (!decoded.ok) return { problem: decoded.problem };
  const { scenario, title, note, ...bookmark } = decoded.link;
  return { work: { scenario, title, note, picked: [] }, ...bookmark };
}
