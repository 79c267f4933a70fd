import type { Edit, Fix } from "../explain/index.ts";
import { filesOf, type Scenario } from "./scenario.ts";

/** The edits must not overlap. One in a file that does not exist makes that file. */
export function applyEdits(scenario: Scenario, edits: readonly Edit[]): Scenario {
  const files = new Map(filesOf(scenario));
  for (const { range, text } of edits.toReversed().toSorted((a, b) => b.range.start - a.range.start)) {
    const before = files.get(range.file) ?? "";
    files.set(range.file, before.slice(0, range.start) + text + before.slice(range.end));
  }
  return { ...scenario, files: Object.fromEntries(files) };
}

export function applyFix(scenario: Scenario, fix: Fix): Scenario {
  return {
    ...applyEdits(scenario, fix.edits),
    ...(fix.terraform && { terraform: fix.terraform }),
    ...(fix.providers && { providers: { ...scenario.providers, ...fix.providers } }),
  };
}
