import type { ResourceChange } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { partAt } from "../../values/index.ts";
import {
  differencesBetween,
  differencesOf,
  partIn,
  placeName,
  scalarText,
  type Difference,
} from "../causes/differences.ts";
import { isDifference, type DifferenceNode, type Node } from "../causes/node.ts";
import { swapOf } from "../causes/spelling.ts";
import {
  argumentAt,
  drawDifferences,
  drawOutcome,
  movement,
  outcomeOf,
  placeOf,
  plannedFor,
  resourceList,
  sentenceOf,
  sidesOf,
} from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Finding } from "../finding.ts";
import { isInReport, perInquiry, type Inquiry, type Said } from "../inquiry.ts";
import { alike } from "../read/compare.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";
import { ignoreChanges } from "./ignore-changes.ts";

/** The object changed outside Terraform, and the plan undoes that or passes it on. */
export const rule: Rule = {
  kind: "drift",
  rank: 45,
  cause: {
    claim(end, inquiry) {
      const { difference } = end;
      const found = driftBehind(end, inquiry);
      if (!found) return undefined;
      const swap = difference && swapOf(difference);
      return [
        `drift of ${declaredAddress(found.drift.instance)}`,
        ...(swap ? [`drift ${difference.path.at(-1)} ${JSON.stringify(swap)}`] : []),
      ];
    },
    tell,
  },
};

interface Behind {
  readonly drift: ResourceChange;
  /** What the refresh found, if the plan passes it on to another resource. */
  readonly passed?: Difference;
}

const driftIn = perInquiry(({ plan: { drift = [] } }) => ({
  byAddress: new Map(drift.map((change) => [change.address, change])),
  byValues: new Map(
    drift.flatMap((change) =>
      differencesOf(change).flatMap((passed) =>
        valuesKey(passed) ? [[valuesKey(passed), { drift: change, passed }] as const] : [],
      ),
    ),
  ),
}));

/** Short values are too often equal by chance. */
function valuesKey({ before, after }: Difference): string | undefined {
  const [old = "", fresh = ""] = [scalarText(before), scalarText(after)];
  return old.length > 5 && fresh.length > 5 ? `${old}\n${fresh}` : undefined;
}

function driftBehind({ change, difference }: Node, inquiry: Inquiry): Behind | undefined {
  const { byAddress, byValues } = driftIn(inquiry);
  const drift = byAddress.get(change.address);
  if (!difference) return change.action === "create" && drift?.action === "delete" ? { drift } : undefined;
  if (drift?.action === "update") {
    const name = difference.path[0]!;
    const [saved, found] = [partAt(drift.before, name), partAt(drift.after, name)];
    const restores =
      alike(saved, partAt(change.after, name)) ||
      (alike(partIn(drift.before, difference), difference.after) &&
        !alike(partIn(drift.after, difference), difference.after));
    if (restores && differencesBetween(saved, found, [name]).length > 0) return { drift };
  }
  return byValues.get(valuesKey(difference));
}

/** Terraform prints "has been deleted" whenever the provider's read comes back empty, whether or not the object exists. */
export function notFound(
  names: string,
  said: Said | undefined,
): Pick<Finding, "title" | "summary" | "advice" | "layer"> {
  const deleted = "it was deleted outside Terraform after the last apply";
  const missed =
    "it exists and the provider's read misses it, by asking with a wrong id or in another account or region";
  const [first, second] = said?.recurs ? [missed, deleted] : [deleted, missed];
  return {
    title: `The refresh does not find ${names}`,
    summary: `Terraform takes that for a deletion, and drops the object from the state. Either ${first}, or ${second}. The service's own console tells which.`,
    advice:
      "If it is gone and still wanted, apply to create it again. If it exists, a log with TF_LOG=debug shows what the refresh asks for.",
    layer: first === missed ? "provider" : "cloud API",
  };
}

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const [lead] = ends;
  const inReport = isInReport(inquiry);
  const common = {
    argument: argumentAt(lead, inquiry),
    layer: "cloud API",
    shows: "plan",
    isFinding: true,
    leadingTo: () => ["a change outside Terraform"],
  } as const;
  if (!isDifference(lead)) {
    const names = resourceList(ends.map(({ change }) => change));
    const board = new Storyboard().column("state", "In the state", [{ id: "object", text: lead.change.address }]);
    board.step("state", "In the state", `The last apply saved ${lead.change.address} in the state.`);
    board.column("found", "The refresh finds", [{ id: "object", text: "nothing", state: "removed" }]);
    board.step(
      "refreshed",
      "Refreshed",
      "Before it plans, Terraform reads each object again. This one is not found, so it is dropped from the state.",
    );
    return {
      ...common,
      title: `${names} ${ends.length === 1 ? "was" : "were"} deleted outside Terraform`,
      summary: "The refresh no longer finds it. The configuration still has it, so the plan creates it again.",
      fixes: [],
      advice:
        "If it was deleted on purpose, take it out of the configuration. If not, check that the provider uses the right account and region.",
      ...(inReport && notFound(names, inquiry.said)),
      ...drawOutcome(
        board,
        ends,
        `The configuration still has it, so ${plannedFor(ends)}.`,
        ["object"],
        inquiry,
      ).done(),
    };
  }
  const { drift, passed } = driftBehind(lead, inquiry)!;
  const { board, ids } = passed ? drawDifferences(ends.filter(isDifference), inquiry) : drawUndoing(lead, inquiry);
  const place = passed ? `${placeName(passed)} of ${drift.address}` : placeOf(lead);
  const undone = reversed(lead.difference);
  const summary = passed
    ? `The refresh found that ${placeName(passed)} of ${drift.address} has changed, and so ${sentenceOf(lead)}.`
    : inReport
      ? `In the refresh, ${placeOf(lead)} ${movement(lead.change, undone)}, and the plan undoes that. Either it was changed outside Terraform, or the provider reads back another value than it saved. It is the first if one apply ends it.`
      : `Outside Terraform, ${placeOf(lead)} ${movement(lead.change, undone)}. The configuration is as it was, so the plan undoes that.`;
  return {
    ...common,
    title: inReport ? `The refresh finds that ${place} has changed` : `${place} was changed outside Terraform`,
    summary: `${summary} ${outcomeOf(lead)}`.trim(),
    fixes: passed ? [] : ignoreChanges(lead, inquiry),
    advice: passed
      ? undefined
      : `To keep the change, write the new value in the configuration, or put ${lead.difference.path[0]} in ignore_changes. To undo it, apply.`,
    ...drawOutcome(board, ends, `So ${plannedFor(ends)}.`, ids, inquiry).done(),
  };
}

function reversed(difference: Difference): Difference {
  return { ...difference, before: difference.after, after: difference.before };
}

function drawUndoing(end: DifferenceNode, inquiry: Inquiry): { board: Storyboard; ids: string[] } {
  const { before: found = "nothing", after: wanted = "nothing" } = sidesOf(end.change, end.difference);
  const note = placeName(end.difference);
  const board = new Storyboard().column("state", "Last applied", [{ id: "value", text: wanted, note }]);
  board.step("state", "Last applied", `The last apply left ${wanted} in ${placeOf(end)}.`);
  board.column("found", "The refresh finds", [{ id: "value", text: found, note, state: "changed" }]);
  board.step("refreshed", "Refreshed", `Before it plans, Terraform reads the object again, and finds ${found} there.`);
  board.column("now", "Configured", [{ id: "value", text: wanted, note, state: "changed" }]);
  board.step(
    "configured",
    "Configured",
    `The configuration still asks for ${wanted}, and the plan compares that with what was found.`,
    argumentAt(end, inquiry).range,
  );
  return { board, ids: ["value"] };
}
