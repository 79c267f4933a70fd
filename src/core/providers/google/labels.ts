import { recorded } from "../../releases/index.ts";
import { isWhollyKnown, mapValue, STRING, stringValue, unknownValue, type Value } from "../../values/index.ts";
import { get, isTrue, mapParts, pairsOf, textOf, withAttributes, withoutUnknowns } from "../access.ts";
import { isAtLeast, type ResourceDiff, type TypeRules } from "../model.ts";
import { fromProvider } from "../setting.ts";

const ATTRIBUTION = "goog-terraform-provisioned";
const WITHOUT_ATTRIBUTION = new Set([
  "google_dataplex_task",
  "google_compute_forwarding_rule",
  "google_compute_global_forwarding_rule",
]);
const PLANNED = ["terraform_labels", "effective_labels", "effective_annotations"];

/** The resource itself, or its `metadata` block. */
interface Holder {
  readonly config: Value;
  readonly before: (name: string) => Value;
}

/** The label that marks what Terraform made. It is on by default from 6.0.0, and is added only at creation unless asked. */
function attribution({ setup, creating, schema }: ResourceDiff, effective: Value): [string, Value][] {
  const asked = get(setup.config, "add_terraform_attribution_label");
  if (
    WITHOUT_ATTRIBUTION.has(schema.type) ||
    !(asked.kind === "null" ? isAtLeast(setup.release, "6.0.0") : isTrue(asked))
  )
    return [];
  const proactive = textOf(get(setup.config, "terraform_attribution_label_addition_strategy")) === "PROACTIVE";
  return creating || proactive || get(effective, ATTRIBUTION).kind !== "null"
    ? [[ATTRIBUTION, stringValue("true")]]
    : [];
}

/** What the cloud has, with Terraform's own entries as they were replaced by those it has now. */
function effective(saved: Value, before: Value, after: Value): Value {
  if (!isWhollyKnown(after)) return unknownValue(saved.type);
  return mapValue([...pairsOf(saved).filter(([key]) => get(before, key).kind === "null"), ...pairsOf(after)], STRING);
}

function plannedMaps(diff: ResourceDiff, { config, before }: Holder): [string, Value][] {
  const own = get(config, get(config, "labels").type.kind === "map" ? "labels" : "resource_labels");
  const added = [
    ...pairsOf(get(diff.setup.config, "default_labels")),
    ...attribution(diff, before("effective_labels")),
  ];
  const labels = isWhollyKnown(own) ? mapValue([...added, ...pairsOf(own)], STRING) : unknownValue(own.type);
  const maps = [
    labels,
    effective(before("effective_labels"), before("terraform_labels"), labels),
    effective(before("effective_annotations"), before("annotations"), get(config, "annotations")),
  ];
  return PLANNED.map((name, index) => [name, fromProvider(maps[index]!, diff.work.site.address)]);
}

function planLabels(diff: ResourceDiff): void {
  if (!PLANNED.some((name) => diff.has(name))) return;
  for (const [name, map] of plannedMaps(diff, { config: diff.config, before: (other) => diff.before(other) }))
    diff.set(name, map);
}

/** The provider sets the whole block again, so its unknown fields become zero values. */
function planMetadata(diff: ResourceDiff): void {
  const config = get(diff.config, "metadata", 0);
  if (config.kind !== "object") return;
  const maps = plannedMaps(diff, { config, before: (name) => get(diff.before("metadata"), 0, name) });
  diff.set(
    "metadata",
    mapParts(withoutUnknowns(diff.after("metadata")), (block) => withAttributes(block, maps)),
  );
}

const evidence = recorded("google 7.33.0");

export const LABELS: readonly TypeRules[] = [
  { types: ["*"], evidence, customizeDiff: planLabels, computes: PLANNED },
  {
    types: ["google_cloud_run_service", "google_cloud_run_domain_mapping"],
    from: "5.0.0",
    evidence,
    customizeDiff: planMetadata,
  },
];
