import type { Plan } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { partAt, valueAt } from "../../values/index.ts";
import { differencesOf, placeName, scalarText } from "../causes/differences.ts";
import { isDifference } from "../causes/node.ts";
import { argumentAt, changeItem, drawDifferences, drawOutcome, placeOf, plannedFor } from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import type { Suspect } from "../finding.ts";
import { recurs, type Inquiry } from "../inquiry.ts";
import { isEmpty } from "../read/compare.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";
import { neverSaved } from "./excerpts.ts";

/**
 * In a reported plan, a value becomes "(known after apply)" though nothing in the plan leads to it, and that forces a
 * replacement or comes back in every plan. With the configuration at hand, the value is followed to its source instead.
 */
export const rule: Rule = {
  kind: "turns-unknown",
  rank: 130,
  detect: (inquiry) => (inquiry.plan.readFrom ? [...forgottenIds(inquiry.plan), ...neverSaved(inquiry)] : []),
  cause: {
    claim(end, inquiry) {
      if (!isDifference(end) || end.difference.after?.kind !== "unknown" || !inquiry.said || inquiry.trace)
        return undefined;
      const { change, difference, forces } = end;
      // Every replacement makes the id unknown, and a plan that was cut short may not show the rest.
      if (difference.path[0] === "id" && !forces) return undefined;
      // An element of a set that is removed and added again has a finding of its own.
      if (partAt(change.after, difference.path[0]!)?.kind === "set") return undefined;
      const isAlone =
        change.action === "update" && differencesOf(change).every(({ after }) => after?.kind === "unknown");
      return forces || (isAlone && recurs(inquiry)) ? [`unknown in ${declaredAddress(change.instance)}`] : undefined;
    },
    tell,
  },
};

/** An update in place that makes the object's own id unknown, and so replaces what refers to it. */
function forgottenIds({ resources }: Plan): Suspect[] {
  const unknownIds = resources.filter(
    ({ action, after }) => action === "update" && partAt(after, "id")?.kind === "unknown",
  );
  if (unknownIds.length === 0) return [];
  const forced = new Map(
    resources.flatMap((change) =>
      change.replacePaths.map((path) => [scalarText(valueAt(change.before, path)), change] as const),
    ),
  );
  return unknownIds.flatMap(({ address, before }): Suspect | [] => {
    const id = scalarText(partAt(before, "id"));
    const user = id === undefined ? undefined : forced.get(id);
    if (!user) return [];
    const summary = `An update in place keeps the object, but the provider plans its id as unknown all the same. ${user.address} refers to that id, an unknown value counts as changed, and so it is replaced.`;
    const board = new Storyboard().column("update", "Updated", [
      { id: "id", text: "(known after apply)", note: `${address}.id`, state: "unknown" },
    ]);
    board.step("unknown", "Unknown", `${address} is only updated, yet its id turns unknown.`);
    board.column("outcome", "The plan", [changeItem(user, ["id"])]).step("outcome", "The outcome", summary);
    const told = {
      title: `Updating ${address} makes its id unknown, which replaces what refers to it`,
      summary,
      advice: `Apply the update by itself first, with -target=${address}. The provider can mend it with UseStateForUnknown on id.`,
    };
    return {
      argument: { address, path: ["id"] },
      tell: () => ({ ...told, layer: "provider", shows: "plan", fixes: [], ...board.done() }),
    };
  });
}

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const nodes = ends.filter(isDifference);
  const lead = nodes.find(({ forces }) => forces) ?? nodes[0]!;
  const name = placeName(lead.difference);
  const wasNeverSaved = isEmpty(lead.difference.before);
  const ofProvider = wasNeverSaved
    ? `the provider computes it but never saved a value for it, so each plan has it unknown again`
    : `the provider computes it, and marks it unknown on every update in place of keeping the state's value`;
  const namesData = /\bdata[ _-]?(?:re)?sources?\b|\bdata "\w+"|\bdepends_on\b/i.test(inquiry.said?.text ?? "");
  const summary = [
    `Nothing in this plan leads to ${name}.`,
    namesData
      ? `The report points to a data source or a depends_on. A data source that waits for a pending change is read only during apply, and until then all that comes from it is unknown. If the configuration does not set ${name} at all, ${ofProvider}.`
      : `If the configuration does not set it, ${ofProvider}. If it does, its expression waits for something that is not shown, such as a data source that is read during apply.`,
    lead.forces && "An unknown value counts as changed, and a change of this one replaces the resource.",
  ].filter(Boolean);
  const { board, ids } = drawDifferences([lead, ...nodes.filter((node) => node !== lead)], inquiry);
  return {
    argument: argumentAt(lead, inquiry),
    title: `${placeOf(lead)} turns unknown${lead.forces ? ", and that forces replacement" : " in every plan"}`,
    summary: summary.join(" "),
    layer: namesData ? "configuration" : "provider",
    shows: "plan",
    fixes: [],
    advice: `If ${name} is configured, look for a depends_on on the data source or module that it comes from. If it is not, set it or put it in ignore_changes. The provider can mend it by ${
      wasNeverSaved
        ? "saving a value, or an empty one, in Create and Read"
        : "planning the state's value, with UseStateForUnknown before RequiresReplace"
    }.`,
    isFinding: true,
    ...drawOutcome(
      board,
      ends,
      `Terraform cannot tell that an unknown value will stay the same, so ${plannedFor(ends)}.`,
      ids,
      inquiry,
    ).done(),
  };
}
