import { membersOf } from "../../schema/index.ts";
import type { ResourceDiff } from "../model.ts";

/** The top-level arguments and blocks that the plan changes. */
export function changedNames(draft: ResourceDiff): string[] {
  return membersOf(draft.schema.block).flatMap(([name]) => (draft.changed(name) ? [name] : []));
}
