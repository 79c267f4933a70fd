import type { Range } from "../../base/index.ts";
import { treesIn } from "../../config/index.ts";
import type { Fix } from "../finding.ts";
import { withoutKeys } from "../read/address.ts";
import { within } from "../read/source.ts";
import { perTrace, type Trace } from "../read/trace.ts";
import { fix, wholeArgument } from "./edits.ts";

const firstDeferrals = perTrace((trace) => {
  const deferrals = trace.events("read-deferred", "plan").reverse();
  return new Map(deferrals.map(({ event, site }) => [withoutKeys(site.address), event]));
});

/** Takes out the depends_on that holds a data source back. */
export function undeferFixes(trace: Trace, address: string): Fix[] {
  return removalOf(trace, firstDeferrals(trace).get(withoutKeys(address))?.dependsOn);
}

export function removalOf(trace: Trace, place: Range | undefined): Fix[] {
  const root = trace.history.configuration?.root;
  if (!place || !root || place.file.endsWith(".json")) return [];
  const blocks = [...treesIn(root)].flatMap(({ module }) => [...module.calls.values(), ...module.resources.values()]);
  const entries = blocks.find(({ blockRange }) => within(place, blockRange))?.dependsOn ?? [];
  const range =
    entries[0] && wholeArgument(trace, "depends_on", { ...entries[0].range, end: entries.at(-1)!.range.end });
  return range ? [fix("Remove the depends_on", { range, text: "" })] : [];
}
