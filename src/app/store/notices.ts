import { create } from "zustand";

export interface Notice {
  /** A new notice replaces the one with its id. */
  readonly id: string;
  readonly text: string;
  /** A `problem` stays until it is dismissed, and a `passing` one goes by itself. */
  readonly tone?: "problem" | "passing";
  readonly action?: { readonly label: string; readonly run: () => void };
}

const PASSING_MS = 4000;

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

function keep(wanted: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (!notices.every(wanted)) useNotices.setState({ notices: notices.filter(wanted) });
}

export function dismiss(id: string): void {
  keep((notice) => notice.id !== id);
}

export function notify(notice: Notice): void {
  dismiss(notice.id);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (notice.tone === "passing") setTimeout(() => keep((other) => other !== notice), PASSING_MS);
}

/** A handler for a promise that fails. `what` is a sentence, which the cause follows. */
export function reportFailure(what: string): (cause: unknown) => void {
  return (cause) => notify({ id: what, tone: "problem", text: `${what} ${messageOf(cause)}` });
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
