import { isFailure } from "../base/index.ts";
import { isPending, isReplacement, type Action, type ResourceChange } from "../plans/index.ts";
import type { Checked, Counts } from "./cause.ts";
import { counted, listing } from "./draw/words.ts";
import type { Inquiry } from "./inquiry.ts";
import { losesData } from "./read/data-stores.ts";
import type { Rule } from "./rule.ts";

const COUNTED_AS: Readonly<Record<Action, keyof Counts>> = {
  delete: "destroy",
  "delete-then-create": "replace",
  "create-then-delete": "replace",
  update: "update",
  create: "create",
  read: "read",
  forget: "other",
  "no-op": "other",
};

export function countsOf(changes: readonly ResourceChange[]): Counts {
  const counts = { destroy: 0, replace: 0, update: 0, create: 0, read: 0, other: 0 };
  // Releases up to 0.14 list a data source that leaves the state as deleted.
  for (const { action, instance } of changes)
    counts[instance.mode === "data" && action !== "read" ? "other" : COUNTED_AS[action]]++;
  return counts;
}

export function checkedIn({ plan, trace }: Inquiry, rules: readonly Rule[]): Checked {
  const changes = plan.resources.filter(isPending);
  const destroys = changes
    .filter(({ action, instance }) => instance.mode === "managed" && (action === "delete" || isReplacement(action)))
    .map(addressOf);
  const lost = changes.filter(losesData).map(addressOf);
  const source = !plan.readFrom ? "simulation" : plan.readFrom === "json" ? "plan JSON" : "plan text";
  const outputs = plan.outputs.filter(({ action }) => action !== "no-op").length;
  const isCutShort = plan.failedIn !== undefined || plan.diagnostics.some(isFailure);
  const sequel = !plan.readFrom && trace?.history.next ? ", its apply and the plan after that" : "";
  const examined = `whyplan checked ${counted(changes.length, "change")} in the ${plan.readFrom ? source : "simulated plan"}${sequel} for ${counted(rules.length, "kind")} of surprise.`;
  const harm =
    destroys.length > 0
      ? `The plan destroys or replaces ${listing(destroys)}.`
      : !isCutShort && `${plan.readFrom === "text" ? "What is shown of the" : "The"} plan destroys nothing.`;
  const text = [
    examined,
    outputs > 0 &&
      `${counted(outputs, "output")} ${outputs === 1 ? "changes" : "change"}${changes.length > 0 ? " too" : ""}.`,
    isCutShort && "An error stops the plan, so what lies behind it was not examined.",
    harm,
    lost.length > 0 && `The data in ${listing(lost)} would be lost.`,
  ];
  const kinds = rules.map(({ kind }) => kind);
  return { source, kinds, counts: countsOf(changes), destroys, losesData: lost, text: text.filter(Boolean).join(" ") };
}

function addressOf({ address }: ResourceChange): string {
  return address;
}
