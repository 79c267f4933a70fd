import type { FileEdit } from "../../markdown/edit.ts";
import { holdsCodeBlock } from "../../markdown/mark.ts";
import type { Embedded } from "../../markdown/opening.ts";
import type { Opening } from "../../views/opening.ts";
import { PREPARED_FOLDER, PREPARED_LIST, preparedName, type Prepared } from "../../views/prepared.ts";
import { isLessonFragment, readFragment } from "../drafts/fragment.ts";
import { planningWorker } from "../store/scheduler.ts";
import type { Bookmark, Work } from "../store/work.ts";

/** What the author gave, before any edit of the reader's. */
export interface Authored {
  readonly work: Work;
  readonly bookmark: Bookmark;
  readonly layout?: string;
  readonly edit?: readonly FileEdit[];
  /** The first step, where it was worked out beforehand. */
  readonly opening?: Opening;
}

/** Throws if the embed's address holds nothing that can be opened. */
export async function readAddress(): Promise<Authored> {
  const { hash, search } = location;
  const authored = await readHash(hash);
  return { ...authored, layout: authored.layout ?? new URLSearchParams(search).get("layout") ?? undefined };
}

async function readHash(hash: string): Promise<Authored> {
  if (!isLessonFragment(hash)) {
    const prepared = await fetchPrepared(hash).catch(() => undefined);
    if (prepared) return authoredOf(prepared);
    const worker = planningWorker.connect();
    if (holdsCodeBlock(hash)) return authoredOf(await worker.ask((api) => api.embedding.openCodeBlock(hash)));
  }
  const opened = await readFragment(hash);
  if ("problem" in opened) throw new Error(opened.problem);
  const { work, ...bookmark } = opened;
  const lessons = work.lesson ? (await import("../../lessons/index.ts")).LESSONS : [];
  const lesson = lessons.find(({ id }) => id === work.lesson);
  // Without it the worker works the same out.
  const opening = lesson?.openingFile ? await fetchJson<Opening>(lesson.openingFile).catch(() => undefined) : undefined;
  return { work, bookmark, edit: lesson?.edit, opening };
}

function authoredOf({ scenario, title, note, step, view, ...rest }: Embedded): Authored {
  return { work: { scenario, title, note, picked: [] }, bookmark: { step, view }, ...rest };
}

/** These files keep their names from one build of the docs to the next, so a cached one is checked. */
async function fetchPrepared(hash: string): Promise<Prepared | undefined> {
  const [name, names] = await Promise.all([preparedName(hash), fetchJson<string[]>(PREPARED_LIST, "no-cache")]);
  return names.includes(name) ? fetchJson(`${PREPARED_FOLDER}/${name}`, "no-cache") : undefined;
}

async function fetchJson<Content>(path: string, cache?: RequestCache): Promise<Content> {
  return (await fetch(path, { cache })).json() as Promise<Content>;
}
