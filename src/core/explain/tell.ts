import type { Range } from "../base/index.ts";
import { workaroundStories } from "./rules/list-lost-type.ts";
import type { History } from "./history.ts";
import { traceOf } from "./read/trace.ts";
import type { Story, UntoldStory } from "./step.ts";
import { appliedStories } from "./stories/apply.ts";
import { bracketStories } from "./stories/brackets.ts";
import { conversionLabels, conversionStories } from "./stories/conversion.ts";
import { dynamicStories } from "./stories/dynamic.ts";
import { keptOrderStories } from "./stories/list.ts";
import { setStories } from "./stories/set.ts";

const TELLERS = [setStories, keptOrderStories, dynamicStories, bracketStories, workaroundStories, conversionStories];

/** Every set, list, dynamic block and conversion, surprising or not. No two have the same kind, address and attribute. */
export function listStories(history: History): UntoldStory[] {
  const stories = new Map<string, UntoldStory>();
  for (const story of TELLERS.flatMap((teller) => teller(traceOf(history)))) {
    const name = `${story.kind} ${story.address} ${story.attribute}`;
    if (!stories.has(name)) stories.set(name, story);
  }
  return [...stories.values()];
}

/** For each resource that apply changes: what is planned, sent, returned and saved. */
export function applyStories(history: History): Story[] {
  return appliedStories(traceOf(history)).map((story) => story.tell());
}

/** Where a written value changes its type: `tuple → set(string)`. */
export function conversions(history: History): { range: Range; label: string }[] {
  return conversionLabels(traceOf(history));
}
