import { create } from "zustand";
import type { FileEdit } from "../../markdown/edit.ts";
import { isLessonFragment, readFragment } from "../drafts/fragment.ts";
import { dismiss, messageOf, notify } from "../store/notices.ts";
import { explainAgain } from "../store/results.ts";
import { isFirstLook, lookFirstAt, planningWorker } from "../store/scheduler.ts";
import { NO_WORK, showHistory, showWork, useWork, type Bookmark, type Work } from "../store/work.ts";
import type { Opening } from "../worker/opening.ts";

interface AuthorState {
  /** What the author gave, before any edit of the reader's. */
  readonly work: Work;
  readonly bookmark: Bookmark;
  readonly layout?: string;
  readonly edit?: readonly FileEdit[];
  readonly opening?: Opening;
  /** The address holds nothing that can be opened. */
  readonly failed?: boolean;
}

export const useAuthor = create<AuthorState>(() => ({ work: NO_WORK, bookmark: {} }));

/** embed.js passes a code block as it was written: see markdown/mark.ts. */
export function isCodeBlock(): boolean {
  return location.hash.startsWith("#example=");
}

async function readAddress(): Promise<AuthorState> {
  if (isCodeBlock()) {
    const { example: info = "", text = "" } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const { step, layout, edit, ...work } = await planningWorker
      .connect()
      .ask((api) => api.embedding.openExample(info, text));
    return { work: { ...work, picked: [] }, bookmark: { step }, layout, edit };
  }
  if (!isLessonFragment(location.hash)) planningWorker.connect();
  const opened = await readFragment(location.hash);
  if ("problem" in opened) throw new Error(opened.problem);
  const { work, ...bookmark } = opened;
  const lessons = work.lesson ? (await import("../../lessons/index.ts")).LESSONS : [];
  const layout = new URLSearchParams(location.search).get("layout") ?? undefined;
  const lesson = lessons.find(({ id }) => id === work.lesson);
  const opening = lesson?.openingFile ? await fetchOpening(lesson.openingFile) : undefined;
  return { work, bookmark, layout, edit: lesson?.edit, opening };
}

/** Without it the worker works the same out. */
function fetchOpening(file: string): Promise<Opening | undefined> {
  return fetch(file)
    .then((response) => response.json() as Promise<Opening>)
    .catch(() => undefined);
}

/** Going through the author's steps needs no more rules. Anything else that the reader does may. */
export function noticeReader(event: Event): void {
  const target = event.target instanceof Element ? event.target : undefined;
  const isStepping = target === document.body || target?.closest(".steps-head");
  if (isStepping || !isFirstLook()) return;
  lookFirstAt(undefined);
  explainAgain();
}

export async function openAddress(): Promise<void> {
  try {
    const author = await readAddress();
    dismiss("link");
    lookFirstAt(author);
    useAuthor.setState(author, true);
    showWork(author.work, author.bookmark);
  } catch (cause) {
    notify({ id: "link", tone: "problem", text: messageOf(cause) });
    useAuthor.setState({ failed: true });
  }
}

/** The reader's edits stay. */
export function returnToStory(): void {
  showHistory(useWork.getState().history, useAuthor.getState().bookmark);
}

/** Shows other text on the author's story. */
export function replaceWork(work: Work): void {
  showWork(work, useAuthor.getState().bookmark);
}

function isEdited({ scenario }: Work): boolean {
  const original = useAuthor.getState().work.scenario;
  return scenario !== original && JSON.stringify(scenario) !== JSON.stringify(original);
}

export function useEdited(): boolean {
  return useWork(({ work }) => isEdited(work));
}

/** An embed keeps no draft, so a reload would lose the reader's text. */
export function reloadUnlessEdited(): void {
  if (!isEdited(useWork.getState().work)) return location.reload();
  const text = "This example needs a reload, which brings back the author’s text. Copy your edits first.";
  return notify({
    id: "deployment",
    tone: "problem",
    text,
    action: { label: "Reload now", run: () => location.reload() },
  });
}
