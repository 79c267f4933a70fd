import type { Work } from "../store/work.ts";

/** Each draft has a key of its own, so that tabs which save different drafts never meet. */
const PREFIX = "whyplan.draft.";

export interface Draft {
  readonly id: string;
  readonly savedAt: number;
  readonly work: Work;
}

/** Where storage is blocked, even naming it throws. */
export function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function draftIds(): string[] {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  return keys.flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
}

/** Unchecked: see reading.ts. */
export function storedDraft(id: string): Partial<Draft> | null | undefined {
  return withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? "null") as Partial<Draft> | null);
}

/** False if the storage is full or blocked. */
export function writeDraft(draft: Draft): boolean {
  const written = withStorage((storage) => {
    storage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    return true;
  });
  return written ?? false;
}

export function deleteDraft(id: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + id));
}
