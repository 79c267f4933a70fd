import { create } from "zustand";
import type { Layout } from "../../markdown/example.ts";
import { readFragment, type Opened } from "../drafts/fragment.ts";
import { messageOf, notify } from "../store/notices.ts";
import { planningWorker } from "../store/scheduler.ts";
import { NO_WORK, showHistory, showWork, useWork, type Bookmark, type Work } from "../store/work.ts";

interface AuthorState {
  /** What the author gave, before any edit of the reader's. */
  readonly work: Work;
  readonly bookmark: Bookmark;
  readonly layout?: string;
  /** The address holds nothing that can be opened. */
  readonly failed?: boolean;
}

export const useAuthor = create<AuthorState>(() => ({ work: NO_WORK, bookmark: {} }));

/** embed.js passes a code block as it was written: see markdown/mark.ts. */
async function readAddress(): Promise<Opened & { readonly layout?: Layout }> {
  const block = new URLSearchParams(location.hash.slice(1));
  const [info, text] = [block.get("example"), block.get("text")];
  if (info === null || text === null) return readFragment(location.hash);
  const { step, layout, ...work } = await planningWorker.connect().ask((api) => api.embedding.openExample(info, text));
  return { work: { ...work, picked: [] }, step, layout };
}

export async function openAddress(): Promise<void> {
  const opened = await readAddress().catch((cause: unknown) => ({ problem: messageOf(cause) }));
  if ("problem" in opened) {
    notify({ id: "link", tone: "problem", text: opened.problem });
    return useAuthor.setState({ failed: true });
  }
  const { work, layout = new URLSearchParams(location.search).get("layout") ?? undefined, ...bookmark } = opened;
  useAuthor.setState({ work, bookmark, layout }, true);
  return showWork(work, bookmark);
}

/** The reader's edits stay. */
export function returnToStory(): void {
  showHistory(useWork.getState().history, useAuthor.getState().bookmark);
}

/** Shows other text on the author's story. */
export function replaceWork(work: Work): void {
  showWork(work, useAuthor.getState().bookmark);
}

export function useEdited(): boolean {
  const original = useAuthor(({ work }) => work.scenario);
  return useWork(
    ({ work }) => work.scenario !== original && JSON.stringify(work.scenario) !== JSON.stringify(original),
  );
}
