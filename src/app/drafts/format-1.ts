import * as v from "valibot";
import { SCENARIO } from "../../core/light.ts";
import { headingOf, type Draft } from "./draft.ts";

const text = v.optional(v.string());
const REPAIR = v.object({ id: v.string(), title: v.string(), file: text, text, undone: v.boolean() });

const STORED = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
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
  }),
);

/** A draft as format 1 saved it in local storage, as a history of one revision. Undefined if it is damaged. */
export function readFormat1(stored: unknown): Draft | undefined {
  const { success, output } = v.safeParse(STORED, stored);
  if (!success) return undefined;
  const { id, savedAt, work } = output;
  // A tab that still runs the older page may save the draft again, which then becomes one more revision.
  const revision = { id: `saved-${savedAt}`, label: "Saved", time: savedAt, patch: { set: work } };
  return { heading: { ...headingOf(id, revision.id, work), savedAt }, revisions: [revision] };
}
