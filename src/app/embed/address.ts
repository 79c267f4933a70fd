import type { FileEdit } from "../../markdown/edit.ts";
import { holdsCodeBlock } from "../../markdown/mark.ts";
import type { Embedded } from "../../markdown/opening.ts";
import { packedOpeningIn } from "../../views/frame-name.ts";
import type { Opening } from "../../views/opening.ts";
import { PREPARED_FOLDER, PREPARED_LIST, preparedName, type Prepared } from "../../views/prepared.ts";
import { isLessonFragment, readFragment } from "../drafts/fragment.ts";
import { entryScript } from "../shell/deployment.ts";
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
  /** Another build worked it out, whose answers this one may have mended. */
  readonly isOutdated?: boolean;
}

/** Throws if the embed's address holds nothing that can be opened. */
export async function readAddress(): Promise<Authored> {
  const { hash, search } = location;
  const authored = await readHash(hash);
  return { ...authored, layout: authored.layout ?? new URLSearchParams(search).get("layout") ?? undefined };
}

/** Where an opening cannot be had, the worker works the same out. */
async function readHash(hash: string): Promise<Authored> {
  if (isLessonFragment(hash)) return readLesson(hash);
  const [prepared, carried] = await Promise.all([
    fetchPrepared(hash).catch(() => undefined),
    carriedOpening(hash).catch(() => undefined),
  ]);
  if (prepared) return authoredOf(prepared);
  if (carried) return { ...(await readLink(hash)), ...carried };
  // Started now, it loads while the link is read.
  const worker = planningWorker.connect();
  return holdsCodeBlock(hash)
    ? authoredOf(await worker.ask((api) => api.embedding.openCodeBlock(hash)))
    : readLink(hash);
}

async function readLink(hash: string): Promise<Authored> {
  const opened = await readFragment(hash);
  if ("problem" in opened) throw new Error(opened.problem);
  const { work, ...bookmark } = opened;
  return { work, bookmark };
}

async function readLesson(hash: string): Promise<Authored> {
  const authored = await readLink(hash);
  const { LESSONS } = await import("../../lessons/index.ts");
  const { edit, openingFile } = LESSONS.find(({ id }) => id === authored.work.lesson)!;
  const opening = openingFile ? await fetchJson<Opening>(openingFile).catch(() => undefined) : undefined;
  return { ...authored, edit, opening };
}

async function carriedOpening(hash: string): Promise<Pick<Authored, "opening" | "isOutdated"> | undefined> {
  // A link can name the tab that it opens, so only a frame's name counts.
  const packed = parent !== window && packedOpeningIn(window.name, hash);
  if (!packed) return undefined;
  const { build, opening } = await (await import("./unpack-opening.ts")).unpackOpening(packed);
  return { opening, isOutdated: build !== entryScript() };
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
