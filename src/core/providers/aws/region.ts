import { recorded } from "../../releases/index.ts";
import { get, textOf } from "../access.ts";
import type { ResourceDiff, TypeRules, Setup } from "../model.ts";
import { fromProvider, setting } from "../setting.ts";

export function regionOf(setup: Setup): string {
  return textOf(setting(setup, "region"));
}

export function partitionOf(region: string): { readonly partition: string; readonly suffix: string } {
  if (region.startsWith("cn-")) return { partition: "aws-cn", suffix: "amazonaws.com.cn" };
  return { partition: region.startsWith("us-gov-") ? "aws-us-gov" : "aws", suffix: "amazonaws.com" };
}

/** Each regional resource may name its region, and moves only by replacement. A saved one outranks the provider's. */
function planRegion(diff: ResourceDiff): void {
  const region = diff.schema.block.attributes.get("region");
  if (!region?.optional || !region.computed) return;
  const usual = setting(diff.setup, "region");
  if (get(diff.config, "region").kind === "null" && !textOf(diff.after("region")))
    diff.set("region", fromProvider(usual, diff.work.site.address));
  const adopted = !textOf(diff.before("region")) && textOf(diff.after("region")) === textOf(usual);
  if (!diff.creating && diff.changed("region") && !adopted) diff.replace(["region"]);
}

export const REGION: TypeRules = {
  types: ["*"],
  from: "6.0.0",
  evidence: recorded("aws 6.46.0"),
  customizeDiff: planRegion,
  fields: { region: { replaces: false } },
};
