import { recorded } from "../../releases/index.ts";
import { isRecord, nullValue, STRING, stringValue, type Value } from "../../values/index.ts";
import { get, isZero, mapParts, withAttributes } from "../access.ts";
import type { ResourceDiff, TypeRules } from "../model.ts";

/** A filter that says nothing matches every object, by an empty prefix. Any other has no prefix unless it is given one. */
function withPrefix(planned: Value, written: Value): Value {
  if (!isRecord(written) || get(written, "prefix").kind !== "null") return planned;
  const isBlank = [...written.entries.values()].every((part) => part.kind !== "number" && isZero(part));
  return withAttributes(planned, [["prefix", isBlank ? stringValue("") : nullValue(STRING)]]);
}

function planFilters(diff: ResourceDiff): void {
  const rules = mapParts(diff.after("rule"), (rule, index) => {
    const written = get(diff.config, "rule", index, "filter", 0);
    return withAttributes(rule, [["filter", mapParts(get(rule, "filter"), (filter) => withPrefix(filter, written))]]);
  });
  diff.set("rule", rules);
}

export const LIFECYCLE_RULES: TypeRules = {
  types: ["aws_s3_bucket_lifecycle_configuration"],
  from: "5.99.0",
  evidence: recorded("aws 5.100.0 and 6.46.0"),
  customizeDiff: planFilters,
};
