import { recorded } from "../../releases/index.ts";
import { boolValue, numberValue, type Value } from "../../values/index.ts";
import { get, itemsOf, mapParts, textsOf } from "../access.ts";
import type { Datum, ResourceDiff, TypeRules, Exchange, FieldRules } from "../model.ts";
import { dashed, fieldText, hashOf } from "../rules/datum.ts";
import { plainTags } from "./tags.ts";

const POLICY = "mixed_instances_policy";

function withZeros(planned: Value, written: Value): Value {
  if (written.kind === "list" && written.items.length === 0) return written;
  if (written.kind !== "null") return mapParts(planned, (part, step) => withZeros(part, get(written, step)));
  if (planned.kind !== "null" && planned.kind !== "unknown") return planned;
  if (planned.type.kind === "number") return numberValue(0);
  return planned.type.kind === "bool" ? boolValue(false) : planned;
}

/** Where a policy has overrides, the provider reads it and writes it back, which spells out its zeros. */
function rewritePolicy(diff: ResourceDiff): void {
  const written = get(diff.config, POLICY);
  if (!diff.creating || itemsOf(get(written, 0, "launch_template", 0, "override")).length === 0) return;
  diff.set(POLICY, withZeros(diff.after(POLICY), written));
}

/** This API takes the subnets as one comma-separated string, and gives them back one by one. */
function splitSubnets(exchange: Exchange): void {
  const sent = textsOf(exchange.sent("vpc_zone_identifier"));
  if (!sent.some((subnet) => subnet.includes(","))) return;
  const subnets = sent.flatMap((joined) => joined.split(",")).map((subnet) => subnet.trim());
  const text =
    "The API takes the subnets as one comma-separated string, so it accepts the joined element and gives it back as separate subnets.";
  exchange.answer("vpc_zone_identifier", subnets, { effect: "split", text });
}

/** An element of `tags` is a map of texts, so its flag has several spellings. */
function tagText(tag: Datum): string {
  return hashOf("key value")(tag) + dashed(String(/^(1|true)$/.test(fieldText(tag, "propagate_at_launch"))));
}

/** A plan loses an empty value, and keeps a removed tag as an empty map. What is read back has neither fault. */
function readTagsBack(exchange: Exchange): void {
  const tags = itemsOf(exchange.sent("tags")).map(plainTags);
  if (tags.every((tag) => "value" in tag)) return;
  exchange.answer(
    "tags",
    tags.flatMap((tag) => ("key" in tag ? [{ value: "", ...tag }] : [])),
  );
}

export const SCALING_FUNCTIONS: Readonly<Record<string, FieldRules>> = {
  suppressAutoscalingGroupAvailabilityZoneDiffs: { suppress: (_, __, { top }) => top("vpc_zone_identifier") !== "" },
  autoscalingTagToHash: { hash: hashOf("key value propagate_at_launch") },
};

const types = ["aws_autoscaling_group"];

export const SCALING: readonly TypeRules[] = [
  {
    types,
    evidence: { level: "assumed", source: "the API's reference, and the plans that were reported" },
    apply: splitSubnets,
  },
  { types, evidence: recorded("aws 2.70.0"), fields: { tags: { hash: tagText } } },
  { types, until: "5.0.0", evidence: recorded("aws 3.55.0"), apply: readTagsBack },
  { types, from: "5.0.0", evidence: recorded("aws 6.46.0"), customizeDiff: rewritePolicy },
];
