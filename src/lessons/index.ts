import type { Lesson } from "./lesson.ts";
import { readLesson } from "./read-lesson.ts";

export * from "./lesson.ts";

const texts = import.meta.glob<string>("./*/**/*", { query: "?raw", import: "default", eager: true });

const folders = new Map<string, Record<string, string>>();
for (const [path, text] of Object.entries(texts)) {
  const [, id = "", ...inside] = path.split("/");
  folders.set(id, { ...folders.get(id), [inside.join("/")]: text });
}

/** Every folder beside this file, in the gallery's order. The page imports this module only when it is needed. */
export const LESSONS: readonly Lesson[] = [...folders]
  .map(([id, folder]) => readLesson(id, folder))
  .sort((a, b) => a.order - b.order)
  .map(({ lesson }) => lesson);
