import { goQuote } from "../../base/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { placeName } from "../causes/differences.ts";
import { namesLeadingTo } from "../causes/instance-words.ts";
import { isDifference, type DifferenceNode } from "../causes/node.ts";
import { spellingOf, swapOf } from "../causes/spelling.ts";
import {
  argumentAt,
  drawDifferences,
  drawOutcome,
  outcomeOf,
  placeOf,
  plannedFor,
  sidesOf,
} from "../causes/wording.ts";
import type { Fix } from "../finding.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";
import { callOn, fix } from "./edits.ts";
import { respacedIn, respacedJson } from "./respaced-json.ts";

/** The state and the configuration say the same in two spellings. */
export const rule: Rule = {
  kind: "value-rewritten",
  rank: 44,
  detect: respacedJson,
  cause: {
    claim(end) {
      if (respacedIn(end.change).length > 0 && (!end.difference || end.difference.after?.kind === "unknown"))
        return [`respaced ${declaredAddress(end.change.instance)}`];
      if (!isDifference(end)) return undefined;
      const how = spellingOf(end.difference);
      const own = `rewritten ${declaredAddress(end.change.instance)} ${end.difference.path[0]}`;
      return how ? [own, `rewritten ${how} ${JSON.stringify(swapOf(end.difference) ?? own)}`] : undefined;
    },
    tell,
  },
};

function tell({ ends }: Root, inquiry: Inquiry): ToldCause {
  const respaced = respacedJson(inquiry).find(({ argument }) => argument.address === ends[0].change.address);
  if (respaced && ends[0].difference?.after?.kind !== "string")
    return { ...respaced.tell(), argument: respaced.argument, isFinding: false };
  const nodes = ends.filter(isDifference);
  const lead = nodes[0]!;
  const how = spellingOf(lead.difference)!;
  const { before = "null", after = "null", isSecret } = sidesOf(lead.change, lead.difference);
  const values = isSecret
    ? ""
    : how.includes("JSON")
      ? "The two have the same content, apart from the order of keys or elements, empty members, or a list of one in place of its element. "
      : `The state has ${before} and the configuration ${after}. `;
  const { cut, isAbridged } = lead.change;
  // Null against empty is printed beside many a real difference, and alone seldom makes a change.
  const mayBeBystander = (cut || isAbridged) && lead.difference.isFaint && !lead.forces;
  const verdict = mayBeBystander
    ? `They differ only in ${how}. Either the provider takes that for a change, or the real difference is in the lines that are missing.`
    : inquiry.said?.recurs && inquiry.said.edits === ""
      ? `They differ only in ${how}. The API or the provider keeps its own spelling, and the two are compared exactly, so every plan shows it again.`
      : `They differ only in ${how}. Unless you have just edited that, the API keeps its own spelling, and the next plan will show it again.`;
  const { board, ids } = drawDifferences(nodes, inquiry, "Configured");
  return {
    argument: argumentAt(lead, inquiry),
    title: `${placeOf(lead)} differs only in ${how}`,
    summary: `${values}${verdict} ${outcomeOf(lead)}`.trim(),
    layer: "provider",
    shows: "plan",
    fixes: isSecret ? [] : respellings(lead, inquiry),
    advice: `Write ${placeName(lead.difference)} as the state has it. The provider can mend it for everybody by treating the two as equal, with a DiffSuppressFunc or a type with semantic equality.`,
    isFinding: true,
    leadingTo: (end) => namesLeadingTo(end, inquiry),
    ...drawOutcome(
      board,
      ends,
      `They differ only in ${how}, but strings are compared exactly. So ${plannedFor(ends)}.`,
      ids,
      inquiry,
    ).done(),
  };
}

/** Rewrites the literal, or else wraps the expression in the function that gives the state's spelling. */
function respellings(end: DifferenceNode, inquiry: Inquiry): Fix[] {
  const { before, after, path, inside, isLine } = end.difference;
  const { trace } = inquiry;
  if (!trace || before?.kind !== "string" || after?.kind !== "string" || inside || isLine) return [];
  const { range } = argumentAt(end, inquiry);
  const literal = [after.origin?.range, range]
    .map((place) => trace.source.expression(place))
    .find((each) => each?.kind === "string" && each.value === after.value);
  if (literal)
    return [
      fix("Write it as the state has it", {
        range: literal.range,
        text: goQuote(before.value).replaceAll(/([$%])\{/g, "$1$1{"),
      }),
    ];
  const name = Object.entries({
    trimspace: after.value.trim(),
    lower: after.value.toLowerCase(),
    upper: after.value.toUpperCase(),
  }).find(([, text]) => text === before.value)?.[0];
  return name && range && path.length === 1 && trace.source.expression(range)
    ? [fix(`Wrap it in ${name}()`, ...callOn(range, name))]
    : [];
}
