import { capitalised, formatPath } from "../../../base/index.ts";
import type { Difference } from "../../causes/differences.ts";
import type { Node } from "../../causes/node.ts";
import { argumentAt, drawDifferences, drawOutcome, outcomeOf, plannedFor } from "../../causes/wording.ts";
import { Storyboard } from "../../draw/storyboard.ts";
import { lastName } from "../../draw/words.ts";
import type { Suspect } from "../../finding.ts";
import type { Inquiry } from "../../inquiry.ts";
import type { Root, Rule, ToldCause } from "../../rule.ts";
import { wasApplied } from "./clues.ts";
import { diagnose, LONGEST_NAME } from "./diagnose.ts";
import { inExcerpts, tradedPlaces } from "./excerpts.ts";
import { EXPLANATIONS, type Explanation } from "./explanations/index.ts";

/**
 * The differences in a plan that somebody complains of. The lines alone do not say which side moved, so this takes
 * what the rules before it cannot prove, and names the one or two causes that fit all that the report shows.
 */
export const rule: Rule = {
  kind: "edited",
  rank: 44,
  detect: inExcerpts,
  cause: {
    claim(end, inquiry) {
      const { change, difference, forces } = end;
      if (inquiry.trace || difference?.only === "sensitivity") return undefined;
      const isReordered = ({ argument }: Suspect): boolean =>
        argument.address === change.address && argument.path[0] === difference?.path[0];
      const isAsked =
        inquiry.said?.complains ||
        (difference && wasApplied(change, difference, inquiry)) ||
        (inquiry.said && forces && difference?.after?.kind === "unknown" && !inquiry.plan.isWhole);
      const diagnosis = isAsked && !tradedPlaces(inquiry).some(isReordered) ? diagnose(end, inquiry) : undefined;
      return diagnosis && [`reported ${change.instance.type} ${change.action} ${diagnosis.difference?.path[0]}`];
    },
    tell,
  },
};

/** With two, what tells them apart is part of the answer. */
function verdictOf([first, second]: readonly Explanation[], name: string): string {
  if (!first) return "";
  const cause = first.cause(name);
  if (!second && first.isProven) return `${cause.startsWith(name) ? cause : capitalised(cause)}.`;
  if (!second) return `The likely cause is that ${cause}.`;
  const test = second.isSignBest ? `second if ${second.sign}` : `first if ${first.sign}`;
  return `The lines do not settle why. One likely cause is that ${cause}. Another is that ${second.cause(name)}. It is the ${test}.`;
}

/** A key of a map says little without the map. A long one is spelt out only once, in the facts. */
function nameFor({ path, inside = [] }: Difference): string | undefined {
  const isEntry = path.length === 2 && typeof path[1] === "string";
  const names = [isEntry && formatPath(path), lastName([...path, ...inside])];
  return names.find((name): name is string => !!name && name.length <= LONGEST_NAME) ?? `that part of ${path[0]}`;
}

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const lead = ends[0];
  const { title, facts, difference, kind, advice, isMeant, ...diagnosis } = diagnose(lead, inquiry)!;
  const explanations = diagnosis.explanations.map((each): Explanation => EXPLANATIONS[each]);
  const [first] = explanations;
  const name = diagnosis.name ?? (difference && nameFor(difference)) ?? "it";
  const verdict = verdictOf(explanations, name);
  const node: Node = { ...lead, difference };
  const { board, ids } =
    difference && (difference.before ?? difference.after)
      ? drawDifferences([{ ...lead, difference }], inquiry)
      : {
          board: new Storyboard()
            .column("now", "What differs", [{ id: "none", text: "nothing that is shown", state: "muted" }])
            .step("differs", "What differs", facts),
          ids: ["none"],
        };
  return {
    kind: kind ?? first!.kind,
    argument: argumentAt(node, inquiry),
    title,
    summary: [facts, (lead.forces || difference === lead.difference) && difference && outcomeOf(lead), verdict]
      .filter(Boolean)
      .join(" "),
    layer: first?.layer ?? "provider",
    shows: first?.kind === "lost-on-apply" ? "apply" : "plan",
    fixes: [],
    advice: advice ?? first?.advice(String(difference?.path[0] ?? name)),
    isFinding: !isMeant,
    ...drawOutcome(board, ends, `${verdict} So ${plannedFor(ends)}.`.trim(), ids, inquiry).done(),
  };
}
