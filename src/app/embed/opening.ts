import { create } from "zustand";
import { dismiss, messageOf, notify } from "../store/notices.ts";
import { explainAgain, replan } from "../store/results.ts";
import { isFirstLook, lookFirstAt } from "../store/scheduler.ts";
import { NO_WORK, showHistory, showWork, useWork, type Work } from "../store/work.ts";
import { readAddress, type Authored } from "./address.ts";

interface AuthorState extends Authored {
  /** The address holds nothing that can be opened. */
  readonly failed?: boolean;
}

export const useAuthor = create<AuthorState>(() => ({ work: NO_WORK, bookmark: {} }));

/** Going through the author's steps needs no more rules. Anything else that the reader does may. */
export function noticeReader(event: Event): void {
  const target = event.target instanceof Element ? event.target : undefined;
  const isStepping = target === document.body || target?.closest(".steps-head");
  if (isStepping || !isFirstLook()) return;
  lookFirstAt(undefined);
  explainAgain();
}

/** An outdated opening stands in only until this build has worked out its own. */
export function renewOpening(): void {
  const { isOutdated, bookmark } = useAuthor.getState();
  if (!isOutdated) return;
  useAuthor.setState({ isOutdated: false });
  if (isFirstLook()) lookFirstAt({ bookmark });
  replan();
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
