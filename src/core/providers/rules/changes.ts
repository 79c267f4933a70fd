import { membersOf } from "../../schema/index.ts";
import type { Draft } from "../model.ts";

/** The top-level arguments and blocks that the plan changes. */
export function changedNames(draft: Draft): string[] {
  return membersOf(draft.schema.block).flatMap(([name]) => (draft.changed(name) ? [name] : []));
}
