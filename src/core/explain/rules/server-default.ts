import { declaredAddress } from "../../state/index.ts";
import { partIn, placeName } from "../causes/differences.ts";
import { MERGED_TAGS } from "../causes/inflow.ts";
import { isDifference, type DifferenceNode } from "../causes/node.ts";
import {
  argumentAt,
  drawDifferences,
  drawOutcome,
  outcomeOf,
  placeOf,
  plannedFor,
  sidesOf,
} from "../causes/wording.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { alike, isEmpty } from "../read/compare.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";
import { ignoreChanges } from "./ignore-changes.ts";

/**
 * The plan changes a value that the configuration never set. A plan alone cannot tell that from an argument that was
 * just taken out, so it takes a refresh that brought the value, or a default that is new.
 */
export const rule: Rule = {
  kind: "server-default",
  rank: 43,
  cause: {
    claim(end, inquiry) {
      if (!isDifference(end) || !(isServersValue(end, inquiry) || isNewDefault(end))) return undefined;
      return [
        `default ${end.change.instance.type} ${placeName(end.difference)}`,
        `default in ${declaredAddress(end.change.instance)} ${Boolean(end.difference.after)}`,
      ];
    },
    tell,
  },
};

const refreshed = perInquiry(({ plan }) => new Map(plan.drift?.map((change) => [change.address, change])));

function isServersValue({ change, difference, inflow }: DifferenceNode, inquiry: Inquiry): boolean {
  const { before, after, path } = difference;
  const isEmptyBlock = before?.kind === "object" && typeof path.at(-1) === "number";
  if ((isEmpty(before) && !isEmptyBlock) || (after && !(isEmpty(after) && after.kind === "string"))) return false;
  // The folder shows that it is not configured, and the report that an apply does not end it.
  if (!inflow && inquiry.trace && inquiry.said?.recurs) return true;
  // What somebody adds by hand is a rule or a tag. A single value that turns up by itself is the service's own.
  const drift = refreshed(inquiry).get(change.address);
  return (
    !inflow &&
    path.length === 1 &&
    drift?.action === "update" &&
    !partIn(drift.before, difference)?.kind.match(/string|number|bool/) &&
    alike(partIn(drift.after, difference), before) &&
    inquiry.plan.readFrom !== undefined
  );
}

function isNewDefault({ difference: { before, after, path }, inflow }: DifferenceNode): boolean {
  if (before || !after || after.kind === "unknown" || MERGED_TAGS.has(String(path[0]))) return false;
  return !inflow;
}

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const nodes = ends.filter(isDifference);
  const lead = nodes[0]!;
  const name = placeName(lead.difference);
  const { before, after } = sidesOf(lead.change, lead.difference);
  const isNew = isNewDefault(lead);
  const summary = inquiry.said
    ? isNew
      ? `The state has no value for ${name}, and the report's code does not set it. Either ${after} is the provider's default, as after an upgrade or an import, or the real configuration sets it and it is not read back.`
      : `The state has ${before} for ${name}, which the report's code does not set. Either the service filled it in and the provider takes the missing argument as a wish to remove it, or something else manages it, such as another resource.`
    : isNew
      ? `The configuration does not set ${name}, and the state has no value for it. The provider gives it the default ${after}, as when an upgrade to a new release brings the argument, or after an import.`
      : `The state has ${before} for ${name}, which the configuration does not set. The service filled it in, and the provider takes the missing argument as a wish to remove it.${
          inquiry.trace
            ? ""
            : " If it was configured once, the provider's update fails to clear it. Another resource that manages the same setting has this effect too."
        }`;
  const { board, ids } = drawDifferences(nodes, inquiry);
  return {
    argument: argumentAt(lead, inquiry),
    title: isNew
      ? `${placeOf(lead)} ${inquiry.said ? "seems to get" : "gets"} a default that the state lacks`
      : `The plan removes ${placeOf(lead)}, which ${inquiry.said ? "the report's code does not set" : "was never configured"}`,
    summary: `${summary} ${outcomeOf(lead)}`.trim(),
    layer: "provider",
    shows: "plan",
    fixes: ignoreChanges(lead, inquiry),
    advice: isNew
      ? `Put ${name} in ignore_changes, or stay on the earlier release. The provider can mend it by giving old states the default in a state upgrade.`
      : `Set ${name} to the value in the state, or put it in ignore_changes. The provider can mend it by marking the attribute as optional and computed.`,
    isFinding: true,
    ...drawOutcome(
      board,
      ends,
      `${isNew ? "The provider supplies that default, since the configuration has no value" : "The service filled it in, and to the provider an argument that is left out means none"}. So ${plannedFor(ends)}.`,
      ids,
      inquiry,
    ).done(),
  };
}
