import { recorded } from "../../releases/index.ts";
import { isTrue } from "../access.ts";
import type { ResourceDiff, TypeRules } from "../model.ts";
import { changedNames } from "../rules/changes.ts";

const UNVERSIONED = new Set(["create_version", "name", "region"]);

/** The releases up to aws 3.37.0 have no plan code for these types. */
function planVersion(diff: ResourceDiff): void {
  if (!diff.schema.customizesDiff || !isTrue(diff.after("create_version"))) return;
  if (changedNames(diff).some((name) => !UNVERSIONED.has(name))) diff.setUnknown("version");
}

export const LEX: TypeRules = {
  types: ["aws_lex_bot", "aws_lex_intent", "aws_lex_slot_type"],
  evidence: recorded("aws 3.55.0, 4.0.0 and 6.46.0"),
  customizeDiff: planVersion,
};
