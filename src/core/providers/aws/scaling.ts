import { recorded } from "../../releases/index.ts";
import { boolValue, numberValue, type Value } from "../../values/index.ts";
import { get, itemsOf, mapParts } from "../access.ts";
import type { Draft, Entry } from "../model.ts";

const POLICY = "mixed_instances_policy";

function withZeros(planned: Value, written: Value): Value {
  if (written.kind === "list" && written.items.length === 0) return written;
  if (written.kind !== "null") return mapParts(planned, (part, step) => withZeros(part, get(written, step)));
  if (planned.kind !== "null" && planned.kind !== "unknown") return planned;
  if (planned.type.kind === "number") return numberValue(0);
  return planned.type.kind === "bool" ? boolValue(false) : planned;
}

/** Where a policy has overrides, the provider reads it and writes it back, which spells out its zeros. */
function rewritePolicy(draft: Draft): void {
  const written = get(draft.config, POLICY);
  if (!draft.creating || itemsOf(get(written, 0, "launch_template", 0, "override")).length === 0) return;
  draft.set(POLICY, withZeros(draft.after(POLICY), written));
}

export const SCALING: Entry = {
  types: ["aws_autoscaling_group"],
  from: "5.0.0",
  evidence: recorded("aws 6.46.0"),
  plan: rewritePolicy,
};
