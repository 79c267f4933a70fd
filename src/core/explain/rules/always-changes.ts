import { formatPath } from "../../base/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { partAt, unknownsIn, type Value } from "../../values/index.ts";
import { differencesOf } from "../causes/differences.ts";
import { inflowsOf, UNKNOWN_FLOW } from "../causes/inflow.ts";
import { isDifference, type DifferenceNode, type Node } from "../causes/node.ts";
import { looksGenerated } from "../causes/spelling.ts";
import { argumentAt, drawOutcome, fateOf, nameOfResource, outcomeOf, placeOf } from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import type { Inquiry } from "../inquiry.ts";
import { causesIn, rootOf } from "../read/causes.ts";
import { isEdit } from "../read/compare.ts";
import type { Rule } from "../rule.ts";
import { ignoreChanges } from "./ignore-changes.ts";

/** `timestamp()`, `uuid()` or the like gives a new value on each run. */
export const rule: Rule = {
  kind: "always-changes",
  rank: 47,
  detect: inNextPlan,
  cause: {
    claim(end, inquiry) {
      const name = isDifference(end) ? functionBehind(end, inquiry) : undefined;
      return name === undefined
        ? undefined
        : [`always ${declaredAddress(end.change.instance)}`, `always ${name || end.difference!.path[0]}`];
    },
    tell: ({ ends }, inquiry) => {
      const lead = ends[0] as DifferenceNode;
      const name = functionBehind(lead, inquiry)!;
      return {
        ...tell(ends, name, "plan", inquiry),
        argument: topArgument(lead, inquiry),
        isFinding: true,
        leadingTo: () => (name ? [`${name}()`] : []),
      };
    },
  },
};

function impureIn(value: Value | undefined): string | undefined {
  return (
    value &&
    causesIn(value)
      .map(rootOf)
      .find(({ reason }) => reason === "impure")?.address
  );
}

/** Its name, or an empty one where the plan shows only its effect. */
function functionBehind({ change, difference, inflow, forces }: DifferenceNode, inquiry: Inquiry): string | undefined {
  const named = inflow?.impure === "?" ? undefined : inflow?.impure;
  if (difference.after?.kind !== "unknown") return named === "plantimestamp" ? named : undefined;
  if (change.config) return impureIn(partAt(change.config, difference.path[0]!));
  if (named) return named;
  if (!inflow) return undefined;
  // Where the whole plan is known, a configured unknown that follows from no other change has only this left.
  if (inflow !== UNKNOWN_FLOW)
    return inflow.impure !== undefined || inflowsOf(inquiry).isPartial(change) ? "" : undefined;
  const isAlone =
    forces && inquiry.plan.isWhole && differencesOf(change).every(({ after }) => !after || after.kind === "unknown");
  return isAlone || looksGenerated(difference) ? "" : undefined;
}

/** On a first plan everything is created anyway, so it shows only in the plan after apply. */
function inNextPlan(inquiry: Inquiry): Suspect[] {
  const { trace } = inquiry;
  const changes = trace?.history.next?.resources.filter(isEdit) ?? [];
  return changes.flatMap((change) =>
    differencesOf(change).flatMap((difference): Suspect | [] => {
      const [attribute = ""] = difference.path;
      const name = difference.after?.kind === "unknown" && impureIn(change.config && partAt(change.config, attribute));
      // What only takes the value from another resource follows from that one's finding.
      if (!name || !inflowsOf(inquiry).ofArgument(change, String(attribute))?.impure) return [];
      const forces = change.replacePaths.some(([first]) => first === attribute);
      // The legacy SDK makes a whole map unknown for one unknown entry.
      const path =
        unknownsIn(change.config!).find((part) => part.path[0] === attribute && impureIn(part.unknown))?.path ??
        difference.path;
      const end = { change, difference: { ...difference, path }, forces, from: [], to: [] };
      return { argument: topArgument(end, inquiry), tell: () => tell([end], name, "apply", inquiry) };
    }),
  );
}

function topArgument(end: DifferenceNode, inquiry: Inquiry): Suspect["argument"] {
  return argumentAt({ ...end, difference: { path: end.difference.path.slice(0, 1) } }, inquiry);
}

function tell(
  ends: readonly Node[],
  name: string,
  shows: "plan" | "apply",
  inquiry: Inquiry,
): ReturnType<Suspect["tell"]> {
  const lead = ends[0] as DifferenceNode;
  const { range, path } = topArgument(lead, inquiry);
  const call = name ? `${name}()` : "a function such as timestamp() or uuid()";
  const reason = name
    ? `${placeOf(lead)} is made from ${call}, which gives a new value on each run.`
    : `${placeOf(lead)} gets a new value, and no other change in the plan accounts for that. It is what ${call} does, which gives a new value on each run. The argument's expression would tell.`;
  const outcome = `So ${nameOfResource(lead.change.address)} is ${fateOf(lead.change)} by every plan, whether or not anything was edited.`;
  const board = new Storyboard().column("state", "In the state", [
    { id: "value", text: "the last run's value", note: formatPath(path) },
  ]);
  board.step("state", "In the state", `Apply saves what ${call} gave in that run.`, range);
  board.column("now", "The next run", [
    { id: "value", text: name ? call : "a new value", note: "never the same", state: "unknown" },
  ]);
  board.step("differs", "A new value", reason, range);
  return {
    title: `${placeOf(lead)} ${name ? "changes" : "seems to change"} on every run`,
    summary: `${reason} ${outcomeOf(lead) || outcome}`,
    layer: "configuration",
    shows,
    fixes: ignoreChanges(lead, inquiry),
    advice:
      "For a value that is made once and then kept, use a resource such as time_static or random_uuid. Or put the argument in ignore_changes.",
    ...drawOutcome(board, ends, outcome, ["value"], inquiry).done(),
  };
}
