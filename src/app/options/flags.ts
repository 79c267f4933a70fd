import type { Scenario } from "../../core/light.ts";
import { counted } from "../widgets/counted.ts";

/** What the plan is given besides its files, so that none of it acts unseen. Empty if there is nothing. */
export function flagsOf({
  workspace,
  varFiles = [],
  targets = [],
  replace = [],
  destroy,
  drift = [],
}: Scenario): string {
  return [
    destroy && "-destroy",
    ...targets.map((address) => `-target=${address}`),
    ...replace.map((address) => `-replace=${address}`),
    ...varFiles.map((path) => `-var-file=${path}`),
    workspace && `(workspace ${workspace})`,
    drift.length > 0 && `(drift in ${counted(drift.length, "object")})`,
  ]
    .filter(Boolean)
    .join(" ");
}
