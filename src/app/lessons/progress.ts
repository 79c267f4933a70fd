import { create } from "zustand";
import { withStorage } from "../drafts/local-storage.ts";

/** A key for each lesson, so that two tabs never write over each other. */
const PREFIX = "whyplan.lesson.";

function stored(): string[] {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** The ids of the lessons whose answer the reader has seen. */
export const useProgress = create<{ readonly done: ReadonlySet<string> }>(() => ({ done: new Set(stored()) }));

export function markDone(id: string): void {
  withStorage((storage) => storage.setItem(PREFIX + id, "done"));
  useProgress.setState(({ done }) => ({ done: new Set([...done, id]) }));
}

export function forgetProgress(): void {
  for (const id of stored()) withStorage((storage) => storage.removeItem(PREFIX + id));
  useProgress.setState({ done: new Set() });
}

addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && useProgress.setState({ done: new Set(stored()) }));
