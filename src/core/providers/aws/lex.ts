import { recorded } from "../../releases/index.ts";
import { isTrue } from "../access.ts";
import type { ResourceDiff, Entry } from "../model.ts";
import { changedNames } from "../rules/changes.ts";

const UNVERSIONED = new Set(["create_version", "name", "region"]);

/** The releases up to aws 3.37.0 have no plan code for these types. */
function planVersion(draft: ResourceDiff): void {
  if (!draft.schema.customizesDiff || !isTrue(draft.after("create_version"))) return;
  if (changedNames(draft).some((name) => !UNVERSIONED.has(name))) draft.setUnknown("version");
}

export const LEX: Entry = {
  types: ["aws_lex_bot", "aws_lex_intent", "aws_lex_slot_type"],
  evidence: recorded("aws 3.55.0, 4.0.0 and 6.46.0"),
  plan: planVersion,
};
