import type { StepName } from "../../core/light.ts";
import type { Work } from "../store/work.ts";

export type Opened = { readonly work: Work; readonly step?: StepName } | { readonly problem: string };

const LESSON = "#lesson=";

export function lessonFragment(id: string): string {
  return LESSON + id;
}

async function readLesson(wanted: string): Promise<Opened> {
  const { LESSONS } = await import("../../lessons/index.ts");
  const lesson = LESSONS.find(({ id }) => id === wanted);
  if (!lesson) return { problem: "There is no lesson of that name. The link may have been cut." };
  const { id, title, symptom, scenario, finding } = lesson;
  return { work: { scenario, picked: [], title, note: symptom.replaceAll("`", ""), lesson: id }, step: finding };
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** What the part of an address from its `#` on stands for. */
export async function readFragment(fragment: string): Promise<Opened> {
  if (fragment.startsWith(LESSON)) return readLesson(fragment.slice(LESSON.length));
  const { decodeLink } = await import("../share/decode.ts");
  // In one task, starting the decoder, inflating a long link and drawing its work would hold up the page.
  await nextTask();
  const decoded = decodeLink(fragment);
  await nextTask();
  if (!decoded.ok) return { problem: decoded.problem };
  const { step, ...work } = decoded.link;
  return { work: { ...work, picked: [] }, step };
}
