import * as v from "valibot";
import { SCENARIO } from "../../core/light.ts";
import type { Work } from "../store/work.ts";

/** Each draft has a key of its own, so that tabs which save different drafts never meet. */
const PREFIX = "whyplan.draft.";

export interface Draft {
  readonly id: string;
  readonly savedAt: number;
  readonly work: Work;
}

const DRAFT: v.GenericSchema<Draft> = v.object({
  id: v.string(),
  savedAt: v.number(),
  work: v.object({
    scenario: SCENARIO,
    picked: v.array(v.string()),
    title: v.optional(v.string()),
    note: v.optional(v.string()),
    lesson: v.optional(v.string()),
    repairs: v.optional(
      v.array(
        v.object({
          id: v.string(),
          title: v.string(),
          file: v.optional(v.string()),
          text: v.optional(v.string()),
          undone: v.boolean(),
        }),
      ),
    ),
  }),
});

/** Where storage is blocked, even naming it throws. */
export function withStorage<Result>(action: (storage: Storage) => Result): Result | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function readDraft(id: string): Draft | undefined {
  return withStorage((storage) => v.parse(DRAFT, JSON.parse(storage.getItem(PREFIX + id) ?? "")));
}

/** False if the storage is full or blocked. */
export function writeDraft(draft: Draft): boolean {
  return withStorage((storage) => (storage.setItem(PREFIX + draft.id, JSON.stringify(draft)), true)) ?? false;
}

export function deleteDraft(id: string): void {
  withStorage((storage) => storage.removeItem(PREFIX + id));
}

/** The newest first. */
export function listDrafts(): Draft[] {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  const drafts = keys.flatMap((key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || []);
  return drafts.toSorted((a, b) => b.savedAt - a.savedAt);
}
