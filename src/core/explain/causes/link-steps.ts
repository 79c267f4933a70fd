import { groupBy } from "../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../plans/index.ts";
import { Storyboard } from "../draw/storyboard.ts";
import { excerpt } from "../draw/window.ts";
import { counted, listing } from "../draw/words.ts";
import type { Inquiry } from "../inquiry.ts";
import type { Step } from "../step.ts";
import { namesOn } from "./inflow.ts";
import { isDifference, type Link } from "./node.ts";
import type { Reach } from "./reach.ts";
import { argumentAt, changeItem, harmOf, movement, nameOfResource, fateOf } from "./wording.ts";

/** How one change brings another about, in two or three sentences. */
export function linkCaption({ from, to, attribute, reads, way, isGuess }: Link): string {
  const [source, target] = [nameOfResource(from.change.address), nameOfResource(to.change.address)];
  const happens = `${source} is ${fateOf(from.change)}`;
  const through = way ? `, through ${listing(namesOn(way), 3)}` : "";
  if (!isDifference(to)) {
    const tie = isGuess
      ? "probably depends on it"
      : attribute === "depends_on"
        ? "has a depends_on for it"
        : `refers to it in ${attribute}${through}`;
    return `${happens}. ${target} ${tie}, so it is not read until apply.`;
  }
  const isUnknown = to.difference.after?.kind === "unknown";
  const effect = isUnknown ? `, so ${reads ? `its ${reads}` : "what it gives"} is known only after apply` : "";
  const takes = isGuess
    ? "probably takes a value from it, though this plan does not show that"
    : `takes ${isUnknown ? "that" : `its ${reads ?? "value"}`}${through}`;
  const result = isUnknown ? "An unknown value counts as a change" : `So it ${movement(to.change, to.difference)}`;
  const outcome = isReplacement(to.change.action)
    ? `${to.forces ? `${attribute} cannot be changed in place, so ` : ""}the resource is replaced`
    : `the resource is ${fateOf(to.change)}`;
  return `${happens}${effect}. ${attribute} of ${target} ${takes}. ${result}, and ${outcome}.`;
}

const MOST_ROUNDS = 6;

/** A step for each round in which a cause spreads, with the most harmful link of the round as its example. */
export function spreadSteps({ changes }: Reach, inquiry: Inquiry): readonly Step[] {
  const depths = new Map<ResourceChange, number>();
  for (const [change, link] of changes)
    depths.set(change, link ? Math.min(depths.get(link.from.change)! + 1, MOST_ROUNDS) : 0);
  const board = new Storyboard();
  for (const [depth, round] of groupBy(changes.keys(), (change) => depths.get(change)!)) {
    const ranked = round.toSorted((a, b) => harmOf(b) - harmOf(a));
    const items = excerpt(`round${depth}`, ranked, (change) => {
      const link = changes.get(change);
      const item = changeItem(change, link && [changeItem(link.from.change).id]);
      return link?.attribute ? { ...item, note: `${item.note}: ${link.attribute}` } : item;
    });
    board.column(depth === 0 ? "outcome" : `round${depth}`, depth === 0 ? "The plan" : "Which changes", items);
    const link = changes.get(ranked[0]!);
    const more =
      round.length > 1
        ? ` ${counted(round.length - 1, "more change")} ${round.length === 2 ? "follows" : "follow"} in the same way.`
        : "";
    if (link)
      board.step(
        `spreads${depth}`,
        depth === 1 ? "Spreads" : `Round ${depth}`,
        linkCaption(link) + more,
        argumentAt(link.to, inquiry).range,
      );
  }
  return board.done().steps;
}

/** A step for each link on the way to one change. Of a long way, the first and the last few. */
export function linkSteps(links: readonly Link[], inquiry: Inquiry): readonly Step[] {
  const board = new Storyboard();
  const skipped = Math.max(0, links.length - 2 * MOST_ROUNDS);
  for (const [index, link] of links.entries()) {
    if (index >= 2 && index < 2 + skipped) continue;
    const isAfterGap = skipped > 0 && index === 2 + skipped;
    const from = changeItem(link.from.change);
    if (index === 0 || isAfterGap) board.clear().column(index === 0 ? "outcome" : "resumed", "The plan", [from]);
    board.column(`link${index}`, link.attribute || "Which changes", [changeItem(link.to.change, [from.id])]);
    const gap = isAfterGap ? `${counted(skipped, "more change")} further on, ` : "";
    board.step(
      `link${index}`,
      link.to.change.instance.name || "Leads to",
      gap + linkCaption(link),
      argumentAt(link.to, inquiry).range,
    );
  }
  return board.done().steps;
}
