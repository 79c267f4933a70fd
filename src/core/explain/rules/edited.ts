import { capitalised, goQuote } from "../../base/index.ts";
import { isReplacement } from "../../plans/index.ts";
import { declaredAddress } from "../../state/index.ts";
import { isSensitive, isWhollyKnown, keyedPartsOf } from "../../values/index.ts";
import { blameOf, keysOfEdit, type Blame } from "../causes/blame.ts";
import { isTag, placeName, scalarText } from "../causes/differences.ts";
import { MERGED_TAGS, namesOn, UNKNOWN_FLOW, type Source } from "../causes/inflow.ts";
import { namesLeadingTo } from "../causes/instance-words.ts";
import { isDifference, type DifferenceNode } from "../causes/node.ts";
import {
  argumentAt,
  drawDifferences,
  drawOutcome,
  isDestructive,
  movement,
  nameOfResource,
  fateOf,
  outcomeOf,
  placeOf,
  plannedFor,
  sentenceOf,
  sidesOf,
} from "../causes/wording.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { clip, counted, listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import { isEdit } from "../read/compare.ts";
import type { Root, Rule, ToldCause } from "../rule.ts";

/** An argument's configured value differs from the state. It takes every difference that no other kind accounts for. */
export const rule: Rule = {
  kind: "edited",
  rank: 135,
  cause: {
    takesTheRest: true,
    claim: (end, inquiry) =>
      isDifference(end)
        ? keysOfEdit(end, inquiry)
        : isEdit(end.change)
          ? [`unseen in ${declaredAddress(end.change.instance)}`]
          : undefined,
    tell: (root, inquiry) => (isDifference(root.ends[0]) ? tell(root, inquiry) : tellUnseen(root, inquiry)),
  },
};

function tell({ ends, changes }: Root, inquiry: Inquiry): ToldCause {
  const nodes = ends.filter(isDifference);
  const isNamed = (node: DifferenceNode): boolean => Boolean(blameOf(node, inquiry).source?.name);
  // The end whose value shows the source best tells it, and the most harmful one tells the effect.
  const [lead, witness] = [
    nodes[0]!,
    nodes.find((node) => isNamed(node) && blameOf(node, inquiry).literal) ?? nodes.find(isNamed) ?? nodes[0]!,
  ];
  const blame = blameOf(witness, inquiry);
  const origin = originOf(witness, blame);
  const argument = argumentAt(lead, inquiry);
  const others = [
    ...new Set(nodes.filter(({ change }) => change === lead.change).map(({ difference }) => placeName(difference))),
  ].slice(1);

  const { board, ids } = drawDifferences(nodes, inquiry);
  const range = blame.source?.written?.range;
  if (blame.source?.name) {
    const names = namesLeadingTo(witness, inquiry);
    board.column(
      "source",
      "It comes from",
      names.map((text, index) => ({
        id: `s${index}`,
        text,
        state: index === 0 ? "changed" : "muted",
        from: index === 0 ? ids.slice(0, 1) : undefined,
      })),
    );
    board.step("source", "Comes from", origin, range ?? argument.range);
  }
  drawOutcome(
    board,
    ends,
    lead.forces
      ? `${placeName(lead.difference)} cannot be changed in place, so ${plannedFor(ends)}.`
      : `So ${plannedFor(ends)}.`,
    blame.source?.name ? ["s0"] : ids,
    inquiry,
  );
  return {
    argument,
    title: titleOf(witness, blame, nodes),
    summary: [
      `${sentenceOf(lead)}.`,
      outcomeOf(lead),
      origin,
      !origin &&
        inquiry.said &&
        !inquiry.trace &&
        "The plan does not show which side moved. If nobody edited it, the provider read back another value than was configured.",
      others.length > 0 && `It also differs in ${listing(others)}.`,
      bystanders(lead, others, inquiry),
    ]
      .filter(Boolean)
      .join(" "),
    layer: "configuration",
    shows: "plan",
    fixes: [],
    advice:
      changes.some(isDestructive) && isWhollyKnown(lead.difference.after ?? lead.change.before)
        ? `To keep what exists, give ${placeName(lead.difference)} its old value again.`
        : undefined,
    isFinding: changes.some(({ action }) => isReplacement(action)) && lead.difference.after?.kind !== "unknown",
    leadingTo: (end) => namesLeadingTo(end, inquiry),
    ...board.done(),
  };
}

function titleOf(witness: DifferenceNode, { source, literal }: Blame, nodes: readonly DifferenceNode[]): string {
  const { change, difference } = witness;
  const { isSecret } = sidesOf(change, difference);
  const blocks = new Set(nodes.map((node) => declaredAddress(node.change.instance)));
  const what =
    isTag(difference) && difference.path.length > 1 && blocks.size > 1
      ? `The tag ${clip(String(difference.path.at(-1)))}`
      : undefined;
  if (!source?.name)
    return what
      ? `${what} ${movement(change, difference)}`
      : `${sentenceOf(witness)}${blocks.size > 1 ? `, and ${counted(blocks.size - 1, "more resource")} likewise` : ""}`;
  const name = source.kind === "variable" || !source.name.startsWith("the ") ? source.name : capitalised(source.name);
  const old =
    !isSecret && !source.sensitive && source.written?.isScalar && literal !== undefined
      ? oldValue(witness, literal)
      : undefined;
  const show = (text: string): string => (/^(?:-?\d+(?:\.\d+)?|true|false)$/.test(text) ? text : goQuote(clip(text)));
  if (old !== undefined) return `${name} goes from ${show(old)} to ${show(literal!)}`;
  if (source.kind !== "variable" && blocks.size === 1) return sentenceOf(witness);
  return `${name} changes ${blocks.size > 1 && !what ? `${counted(blocks.size, "resource")}, such as ` : ""}${what?.replace("The", "the") ?? placeOf(witness)}`;
}

/** What the state has at the place where the new value holds a source's literal, if all around it is the same. */
function oldValue({ difference }: DifferenceNode, literal: string): string | undefined {
  const [before, after = ""] = [scalarText(difference.before), scalarText(difference.after)];
  const at = after.indexOf(literal);
  const [head, tail] = [after.slice(0, at), after.slice(at + literal.length)];
  const fits =
    at >= 0 &&
    before !== undefined &&
    before.length > head.length + tail.length &&
    before.startsWith(head) &&
    before.endsWith(tail);
  return fits ? before.slice(head.length, before.length - tail.length) : undefined;
}

/** Where the new value comes from, as far as the evidence goes. */
function originOf({ change, difference, inflow }: DifferenceNode, { source, others }: Blame): string {
  const name = String(difference.path[0]);
  const names = (sources: readonly Source[]): string =>
    listing(
      sources.map((each) => each.name || "the argument itself"),
      4,
    );
  if (source?.name) {
    const way = source.way ? `, through ${listing(namesOn(source.way), 3)}` : "";
    const rival = others.length > 0 ? ` It could also be ${names(others)}: the change to your files would tell.` : "";
    return source.isGuess
      ? `The new value seems to come from ${source.name}${way}; plan JSON does not show what a local is made of.${rival}`
      : `The new value comes from ${source.name}${way}.${rival}`;
  }
  if (source) return "";
  if (inflow === UNKNOWN_FLOW && difference.after && isSensitive(difference.after) && !difference.only)
    return "Since it is hidden, nothing shows whether it was edited or follows from another change.";
  if (difference.after?.kind === "unknown")
    return "What it comes from is not shown: another change, a data source that is read late, or a function such as timestamp().";
  const data = others.find((each) => each.name.includes("data.") && each.kind === "outside");
  if (data) {
    const given = others.filter(({ isBehindData }) => isBehindData);
    return `It comes from ${data.name}, which is read anew for each plan. Either it finds something else now, or what it is given was edited${given.length > 0 ? `, such as ${names(given)}` : ""}.`;
  }
  if (others.length === 1 && others[0]!.kind === "outside")
    return `It comes from ${others[0]!.name}, so the state was probably made in another workspace.`;
  if (others.length > 0)
    return `It is made from ${names(others)}. A plan holds no old value of ${others.length === 1 ? "that" : "those"}, so the edit may be there or in the argument itself.`;
  if (MERGED_TAGS.has(name) && !change.cut && !change.isAbridged && change.address !== "")
    return `The resource's own ${name === "tags_all" ? "tags" : "labels"} do not change, so it comes from the provider's ${MERGED_TAGS.get(name)}.`;
  const isUnset = !inflow || (inflow === UNKNOWN_FLOW && !difference.after && difference.path.length === 1);
  return isUnset
    ? `The configuration does not set ${name}. Either it was just taken out, or the value in the state is the service's own, in which case the next plan will show this again.`
    : "";
}

/** One real edit among many unknowns. */
function bystanders({ change }: DifferenceNode, others: readonly string[], { said }: Inquiry): string | false {
  const unknown = [...keyedPartsOf(change.after)].filter(([, value]) => value.kind === "unknown");
  return (
    change.action === "update" &&
    others.length === 0 &&
    unknown.length > 2 &&
    `The ${unknown.length} values that turn unknown ${said ? "most likely " : ""}do so only because there is an update at all.`
  );
}

/** The plan has an update or a replacement, and shows no difference in it. */
function tellUnseen({ ends }: Root, inquiry: Inquiry): ToldCause {
  const { change } = ends[0];
  const name = nameOfResource(change.address);
  const summary =
    inquiry.plan.readFrom === "text"
      ? "The text shows no value that differs. The lines may have been cut, or one side is empty where the other is null."
      : "Its values are the same on both sides, unless one is empty where the other is null. The provider asks for the change for a reason that a plan does not hold, such as a write-only argument. Older releases also show -replace and a taint in this way.";
  const board = new Storyboard()
    .column("now", "What differs", [{ id: "none", text: "nothing that is shown", state: "muted" }])
    .step("differs", "What differs", summary);
  return {
    argument: argumentAt(ends[0], inquiry),
    title: `${name} is ${fateOf(change)}, with no difference to be seen`,
    summary,
    layer: "provider",
    shows: "plan",
    fixes: [],
    isFinding: false,
    ...drawOutcome(board, ends, `Still, ${plannedFor(ends)}.`, ["none"], inquiry).done(),
  };
}
