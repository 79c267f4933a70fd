import { withLineEndsOf } from "../base/index.ts";
import type { Edit, Fix } from "../explain/index.ts";
import { filesOf, type Scenario } from "./scenario.ts";

/** The edits must not overlap. One in a file that does not exist makes that file. */
export function applyEdits(scenario: Scenario, edits: readonly Edit[]): Scenario {
  const before = filesOf(scenario);
  const files = new Map(before);
  for (const { range, text } of edits.toReversed().toSorted((a, b) => b.range.start - a.range.start)) {
    const old = files.get(range.file) ?? "";
    files.set(range.file, old.slice(0, range.start) + text + old.slice(range.end));
  }
  for (const [path, saved] of before.saved ?? []) files.set(path, withLineEndsOf(saved, files.get(path)!));
  return { ...scenario, files: Object.fromEntries(files) };
}

export function applyFix(scenario: Scenario, fix: Fix): Scenario {
  return {
    ...applyEdits(scenario, fix.edits),
    ...(fix.terraform && { terraform: fix.terraform }),
    ...(fix.providers && { providers: { ...scenario.providers, ...fix.providers } }),
  };
}
