import { recorded } from "../../releases/index.ts";
import { get, textOf } from "../access.ts";
import type { ResourceDiff, Entry, Setup } from "../model.ts";
import { fromProvider, setting } from "../setting.ts";

export function regionOf(setup: Setup): string {
  return textOf(setting(setup, "region"));
}

export function partitionOf(region: string): { readonly partition: string; readonly suffix: string } {
  if (region.startsWith("cn-")) return { partition: "aws-cn", suffix: "amazonaws.com.cn" };
  return { partition: region.startsWith("us-gov-") ? "aws-us-gov" : "aws", suffix: "amazonaws.com" };
}

/** Each regional resource may name its region, and moves only by replacement. A saved one outranks the provider's. */
function planRegion(draft: ResourceDiff): void {
  const region = draft.schema.block.attributes.get("region");
  if (!region?.optional || !region.computed) return;
  const usual = setting(draft.setup, "region");
  if (get(draft.config, "region").kind === "null" && !textOf(draft.after("region")))
    draft.set("region", fromProvider(usual, draft.work.site.address));
  const adopted = !textOf(draft.before("region")) && textOf(draft.after("region")) === textOf(usual);
  if (!draft.creating && draft.changed("region") && !adopted) draft.replace(["region"]);
}

export const REGION: Entry = {
  types: ["*"],
  from: "6.0.0",
  evidence: recorded("aws 6.46.0"),
  plan: planRegion,
  fields: { region: { replaces: false } },
};
