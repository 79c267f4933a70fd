import type { ResourceChange } from "../../plans/index.ts";
import { differencesOf, isTag } from "../causes/differences.ts";
import {
  drawInstances,
  growthTitle,
  instanceName,
  keyList,
  namesLeadingTo,
  repeater,
  repetitionsOf,
} from "../causes/instance-words.ts";
import type { Node } from "../causes/node.ts";
import { isNameLike } from "../causes/renames.ts";
import { keysOfInstance, type Repetition } from "../causes/repetition.ts";
import { isDestructive, movement, resourceList } from "../causes/wording.ts";
import { listing } from "../draw/words.ts";
import { isQuoted, type Inquiry } from "../inquiry.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";

/** An object is in the state and no longer in the configuration. */
export const rule: Rule = {
  kind: "removed",
  rank: 65,
  cause: {
    claim: ({ change }, inquiry) =>
      change.action !== "delete" ? undefined : change.deposed ? ["deposed"] : keysOfInstance(change, inquiry),
    tell,
  },
};

const KEEP = "To keep it and stop managing it, write a removed block with destroy = false, or run terraform state rm.";
const UNASKED =
  "After an upgrade, most often a module's new release has renamed or rekeyed it without a moved block, or no longer makes it with these inputs.";

function tell({ ends, others, changes }: Root, inquiry: Inquiry): ToldCause {
  const { change } = ends[0];
  const repetitions = repetitionsOf(ends, inquiry);
  const lead = repetitions.find(({ key, sources }) => key !== undefined && sources.length === 1) ?? repetitions[0]!;
  const successors = others.filter((end) => end.change.action === "create");
  const isSurprise = inquiry.said?.upgraded && !inquiry.trace && !change.deposed;
  const [title, reason] = change.deposed
    ? leftOver(ends)
    : mayBeDestroyRun(change, inquiry)
      ? noReason(ends)
      : words(lead, repetitions, repetitionsOf(successors, inquiry), change);
  return {
    argument: { address: change.address, path: [], range: lead.range },
    title,
    summary: [
      reason,
      changes.length === 1 && !mayBeDestroyRun(change, inquiry) && "So it is destroyed.",
      whyNotMoved(ends, successors),
      isSurprise && UNASKED,
    ]
      .filter(Boolean)
      .join(" "),
    layer: "configuration",
    shows: "plan",
    fixes: [],
    advice: change.deposed ? undefined : KEEP,
    isFinding: changes.some(isDestructive),
    leadingTo: (end) => namesLeadingTo(end, inquiry),
    ...drawInstances(ends, repetitions, reason, inquiry).done(),
  };
}

/** A report's lines print no reason, and nothing but destroys. */
function mayBeDestroyRun({ reason, deposed }: ResourceChange, inquiry: Inquiry): boolean {
  return isQuoted(inquiry) && !reason && !deposed && inquiry.plan.resources.every(({ action }) => action === "delete");
}

function noReason(ends: readonly Node[]): [title: string, reason: string] {
  return [
    `The plan destroys ${resourceList(ends.map(({ change }) => change))}, and prints no reason`,
    "Either its block, or its key in count or for_each, is gone from the configuration, or the run is a destroy. The command that was run tells which.",
  ];
}

function leftOver(ends: readonly Node[]): [title: string, reason: string] {
  return [
    `An old object of ${resourceList(ends.map(({ change }) => change))} is left over, and is destroyed`,
    "An earlier apply made the replacement first and did not get to destroy the old object, so the state holds it as deposed.",
  ];
}

function words(
  lead: Repetition,
  all: readonly Repetition[],
  successors: readonly Repetition[],
  change: ResourceChange,
): [title: string, reason: string] {
  const names = listing(all.map(instanceName), 3);
  if (change.reason === "delete_because_no_move_target")
    return [
      `${change.movedFrom} is moved to an address that does not exist`,
      `A moved block leads to ${change.address}, which the configuration does not have.`,
    ];
  if (change.reason === "delete_because_wrong_repetition")
    return [
      `${names} ${all.length === 1 ? "has" : "have"} no place in the configuration`,
      `${lead.address} now has another kind of key, since its count or for_each came or went. No moved block leads from ${names} to a new one.`,
    ];
  if (change.reason === "delete_because_enabled_false")
    return [`${names} is switched off`, `The lifecycle block of ${lead.address} now has enabled = false.`];
  if (lead.key === undefined)
    return [
      `${names} ${all.length === 1 ? "is" : "are"} gone from the configuration`,
      `The state has ${names}, and the configuration does not.`,
    ];
  const keys = keyList([lead, ...all]);
  const fresh = successors.filter(({ block, key }) => block === lead.block && key !== undefined);
  const instead = fresh.length > 0 ? `, and has ${keyList(fresh)} instead` : "";
  return [
    `${growthTitle(lead, all, "loses")}${instead}`,
    `${repeater(lead)} no longer has ${keys}${instead}.${all.length > 1 ? ` Gone are ${names}.` : ""}`,
  ];
}

/** Where a like object is created, people think of a moved block. */
function whyNotMoved(ends: readonly Node[], successors: readonly Node[]): string | undefined {
  for (const { change: old } of ends.slice(0, 10)) {
    const fresh = successors
      .slice(0, 50)
      .find(
        ({ change }) => change.instance.type === old.instance.type && change.instance.name === old.instance.name,
      )?.change;
    const both = fresh && { ...old, after: fresh.after };
    const name =
      both &&
      differencesOf(both).find(
        (each) => each.before && each.after && each.after.kind !== "unknown" && !isTag(each) && isNameLike(each.path),
      );
    if (name)
      return `A moved block would not keep ${old.address}, since its ${name.path.join(".")} ${movement(both, name)} as well.`;
  }
  return undefined;
}
