// This module runs in Node. The site gets its result as data: see `lessonsAsData` in vite.config.ts.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { diskLoader } from "../cli/disk-loader.ts";
import { withEarlierState } from "../markdown/earlier.ts";
import { editSince } from "../markdown/edit.ts";
import { CHAPTERS } from "./chapters.ts";
import type { Lesson } from "./lesson.ts";
import { readLesson } from "./read-lesson.ts";

export * from "./lesson.ts";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const loader = diskLoader(join(HERE, "../../public/schemas"));

async function lessonIn(id: string): Promise<Lesson> {
  const paths = readdirSync(join(HERE, id), { recursive: true, encoding: "utf8" }).toSorted();
  const texts = paths
    .filter((path) => statSync(join(HERE, id, path)).isFile())
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(HERE, id, path), "utf8")] as const);
  const lesson = readLesson(id, Object.fromEntries(texts));
  if (!lesson.earlier) return lesson;
  const made = await withEarlierState(lesson.scenario, lesson.earlier, loader);
  if ("problem" in made) throw new Error(`${id}: ${made.problem}`);
  return { ...lesson, scenario: made.scenario, edit: editSince(lesson.earlier, lesson.scenario) };
}

const chapters = Object.keys(CHAPTERS);
const folders = readdirSync(HERE, { withFileTypes: true }).filter((entry) => entry.isDirectory());

/** Every folder beside this file, in teaching order. */
export const LESSONS: readonly Lesson[] = (await Promise.all(folders.map(({ name }) => lessonIn(name)))).toSorted(
  (a, b) => chapters.indexOf(a.chapter) - chapters.indexOf(b.chapter) || a.order - b.order,
);
