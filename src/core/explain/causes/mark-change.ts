import { declaredAddress } from "../../state/index.ts";
import { holdsMark } from "../../values/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { listing } from "../draw/words.ts";
import type { CauseRule } from "../rule.ts";
import { faintDifferences, placeName } from "./differences.ts";
import type { DifferenceNode, Node } from "./node.ts";
import { argumentAt, drawOutcome, placeOf, plannedFor } from "./wording.ts";

/** The side of `sensitive-spreads` that changes a plan: a value stays the same, and only its mark comes or goes. */
export const markChange: CauseRule = {
  claim(end) {
    if (end.difference?.only !== "sensitivity") return undefined;
    return [declaredAddress(end.change.instance), ...sensitiveSources(end)].map((name) => `mark of ${name}`);
  },

  tell({ ends }, inquiry) {
    const lead = ends[0] as DifferenceNode;
    const gains = holdsMark(lead.difference.after!, "sensitive");
    const sources = gains ? sensitiveSources(lead) : [];
    const argument = argumentAt(lead, inquiry);
    const from = sources.length > 0 ? `, which spreads from ${listing(sources)}` : "";
    const edit = `${placeOf(lead)} keeps its value and ${gains ? "gains" : "loses"} the sensitive mark${from}.`;
    const effect =
      "The state records which values are sensitive, so that alone is an update. The object itself does not change.";
    const faint =
      faintDifferences(lead.change.before, lead.change.after).length > 0
        ? " Values that only go between null and empty are printed with it, and change nothing either."
        : "";
    const side = (isMarked: boolean): { id: string; text: string; note: string } => ({
      id: "value",
      text: isMarked ? "sensitive" : "not sensitive",
      note: placeName(lead.difference),
    });
    const board = new Storyboard().column("state", "In the state", [side(!gains)]);
    board.step(
      "state",
      "In the state",
      `The state has ${placeOf(lead)} ${gains ? "without" : "with"} the sensitive mark.`,
    );
    board
      .column("now", "In the plan", [{ ...side(gains), state: "changed" }])
      .step("differs", "What differs", edit, argument.range);
    return {
      argument,
      title: `${placeOf(lead)} ${gains ? "becomes" : "is no longer"} sensitive`,
      summary: `${edit} ${effect}${faint}`,
      layer: "Terraform",
      shows: "plan",
      fixes: [],
      advice: "Apply it: the next plan will not show it again.",
      isFinding: true,
      leadingTo: () => sources.slice(0, 1),
      ...drawOutcome(board, ends, `${effect} So ${plannedFor(ends)}.`, ["value"], inquiry).done(),
    };
  },
};

function sensitiveSources({ inflow }: Node): string[] {
  return inflow?.sources.flatMap(({ name, sensitive, isGuess }) => (sensitive && !isGuess ? name : [])) ?? [];
}
