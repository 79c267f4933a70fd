import { membersOf } from "../../schema/index.ts";
import type { ResourceDiff } from "../model.ts";

/** The top-level arguments and blocks that the plan changes. */
export function changedNames(diff: ResourceDiff): string[] {
  return membersOf(diff.schema.block).flatMap(([name]) => (diff.changed(name) ? [name] : []));
}
