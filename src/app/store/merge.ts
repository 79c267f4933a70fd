import { diffArrays } from "diff";
import { cleanText, withLineEndsOf, type Scenario } from "../../core/light.ts";
import { notify } from "./notices.ts";
import { fieldOf, isFields, patchBetween, type Splice } from "./patch.ts";
import { changeWork, currentScenario, type Work } from "./work.ts";

/** Texts are merged by lines, and where both sides changed one line, by words. */
const TOKENS = [/[^\n]*\n|[^\n]+/g, /[\p{L}\p{N}_]+|[ \t]+|[^]/gu];
const MOST_DIFF_MS = 1000;

class Conflict extends Error {}

/**
 * Makes the change from `before` to `after` in the scenario as it is now, as one announced step: whatever the user has
 * edited, picked or applied since `before` stays. If both changed the same words, it says so and returns false.
 */
export function mergeChange(
  before: Scenario,
  after: Scenario,
  announcement: string,
  rest: Partial<Omit<Work, "scenario">> = {},
): boolean {
  const scenario = merged(before, after, currentScenario());
  if (scenario) changeWork({ ...rest, scenario }, announcement);
  else {
    const text = "Nothing was changed: that would write over something that you have edited since.";
    notify({ id: "undo", tone: "problem", text });
  }
  return scenario !== undefined;
}

/** A three-way merge. Undefined if it has a conflict. */
export function merged(base: Scenario, changed: Scenario, edited: Scenario): Scenario | undefined {
  try {
    return mergeValues(base, changed, edited, false) as Scenario;
  } catch (problem) {
    if (problem instanceof Conflict) return undefined;
    throw problem;
  }
}

/** Outside the files, a setting that both have changed keeps the user's value. */
function mergeValues(base: unknown, changed: unknown, edited: unknown, inFiles: boolean): unknown {
  if (!patchBetween(base, changed) || !patchBetween(changed, edited)) return edited;
  if (!patchBetween(base, edited)) return changed;
  if (isFields(changed) && isFields(edited)) {
    const entries = [...new Set([...Object.keys(edited), ...Object.keys(changed)])].map((key) => {
      const [from, one, other] = [isFields(base) ? base : {}, changed, edited].map((fields) => fieldOf(fields, key));
      return [key, mergeValues(from, one, other, key === "files" || inFiles)];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (!inFiles) return edited;
  if (typeof base !== "string") throw new Conflict();
  // A file that one side deleted counts as empty, so the other side's additions outlive it.
  const [one, other] = [changed, edited].map((text) => cleanText((text as string | undefined) ?? ""));
  for (const token of TOKENS) {
    const text = mergeTexts(cleanText(base), one!, other!, token);
    if (text !== undefined) return withLineEndsOf(typeof edited === "string" ? edited : base, text);
  }
  throw new Conflict();
}

function mergeTexts(base: string, changed: string, edited: string, token: RegExp): string | undefined {
  const splices = [changed, edited]
    .flatMap((text) => splicesBetween(base, text, token))
    .toSorted((a, b) => a.start - b.start || a.end - b.end);
  let text = "";
  let last: Splice = { start: 0, end: 0, text: "" };
  for (const splice of splices) {
    if (!patchBetween(splice, last)) continue;
    if (splice.start < last.end) return undefined;
    text += base.slice(last.end, splice.start) + splice.text;
    last = splice;
  }
  return text + base.slice(last.end);
}

function splicesBetween(before: string, after: string, token: RegExp): Splice[] {
  const parts = diffArrays(before.match(token) ?? [], after.match(token) ?? [], { timeout: MOST_DIFF_MS });
  if (!parts) throw new Conflict();
  const splices: Splice[] = [];
  let offset = 0;
  for (const { value, added, removed } of parts) {
    const text = value.join("");
    const end = added ? offset : offset + text.length;
    if (added || removed) {
      const joined = splices.at(-1)?.end === offset ? splices.pop() : undefined;
      splices.push({ start: joined?.start ?? offset, end, text: (joined?.text ?? "") + (added ? text : "") });
    }
    offset = end;
  }
  return splices;
}
