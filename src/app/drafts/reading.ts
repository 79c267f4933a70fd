import * as v from "valibot";
import { SCENARIO } from "../../core/light.ts";
import { draftIds, storedDraft, type Draft } from "./storage.ts";

const text = v.optional(v.string());
const REPAIR = v.object({ id: v.string(), title: v.string(), file: text, text, undone: v.boolean() });

const DRAFT: v.GenericSchema<Draft> = v.object({
  id: v.string(),
  savedAt: v.number(),
  work: v.object({
    scenario: SCENARIO,
    picked: v.array(v.string()),
    title: text,
    note: text,
    lesson: text,
    repairs: v.optional(v.array(REPAIR)),
  }),
});

/** Those that are still there and whole, the newest first. */
export function readDrafts(ids: readonly string[] = draftIds()): Draft[] {
  const read = ids.map((id) => v.safeParse(DRAFT, storedDraft(id)));
  return read.flatMap(({ success, output }) => (success ? output : [])).toSorted((a, b) => b.savedAt - a.savedAt);
}
