import { groupBy } from "../../base/index.ts";
import type { Finding, Item } from "../../explain/index.ts";
import type { Plan, ResourceChange as Change } from "../../plans/index.ts";
import { partsOf } from "../../values/index.ts";
import { REPORTED, reportedSteps } from "./reported.ts";

// What a plan suggests by its actions alone, for where it prints too few values for explain/ to follow them.

export function findingsInActions({ resources: changes }: Plan): Finding[] {
  return [...shiftedInstances(changes), ...lastingReads(changes)];
}

const INDEXED = /^(.*)\[(\d+)\]$/;

/** Instances of one count are replaced while the count itself changes. */
function shiftedInstances(changes: readonly Change[]): Finding[] {
  const counted = changes.filter(({ address }) => INDEXED.test(address));
  const groups = groupBy(counted, ({ address }) => address.replace(INDEXED, "$1"));
  return [...groups].flatMap(([address, instances]): Finding | [] => {
    const index = (change: Change): number => Number(INDEXED.exec(change.address)![2]);
    const last = instances.toSorted((a, b) => index(a) - index(b)).at(-1)!;
    const replaced = instances.filter(({ action }) => action.includes("then"));
    if (replaced.length === 0 || (last.action !== "create" && last.action !== "delete")) return [];
    // Where the last instance prints its values, explain/ has seen whether they moved.
    if ([...partsOf(last.before), ...partsOf(last.after)].length > 0) return [];
    const grows = last.action === "create";
    const items = replaced
      .slice(0, 10)
      .map((change): Item => ({ id: change.address, text: `[${index(change)}]`, note: "replaced", state: "changed" }));
    const end: Item = { id: last.address, text: `[${index(last)}]`, state: grows ? "added" : "removed" };
    const summary = `count knows instances only by their index. This plan has the shape of an element ${grows ? "put into" : "taken out of"} the list behind it, which gives each later instance its neighbour's values.`;
    return {
      ...REPORTED,
      kind: "index-shift",
      layer: "configuration",
      shows: "plan",
      address,
      attribute: String(replaced[0]!.replacePaths[0]?.[0] ?? ""),
      title: `Instances of ${address} seem to move to another index`,
      summary,
      steps: reportedSteps([
        {
          key: "count",
          label: "Count",
          caption: `The count changes, and it is the last instance, ${end.text}, that is ${grows ? "created" : "destroyed"}.`,
          items: [end],
        },
        { key: "planned", label: "Planned", caption: summary, items: [...items, end] },
      ]),
    };
  });
}

/** A data source is put off although nothing is being created that it could be waiting for. */
function lastingReads(changes: readonly Change[]): Finding[] {
  const read = changes.find(({ action }) => action === "read");
  if (!read || changes.some(({ action }) => action !== "read" && action !== "update")) return [];
  const summary =
    "The read is put off until apply, because an argument is unknown or something that it depends on has changes. All that it returns is unknown until then.";
  return [
    {
      ...REPORTED,
      kind: "deferred-read",
      layer: "Terraform",
      shows: "plan",
      address: read.address,
      attribute: "",
      title: `${read.address} is read only during apply`,
      summary,
      steps: reportedSteps([
        {
          key: "deferred",
          label: "Put off",
          caption: `The plan lists ${read.address} as read during apply.`,
          items: [{ id: "read", text: read.address }],
        },
        {
          key: "unknown",
          label: "Unknown",
          caption: `${summary} Look for a depends_on on it, or on a module that holds it.`,
          items: [{ id: "read", text: "(known after apply)", state: "unknown" }],
        },
      ]),
    },
  ];
}
