import { declaredAddress } from "../../state/index.ts";
import { holdsMark, partAt } from "../../values/index.ts";
import { perInquiry, type Inquiry } from "../inquiry.ts";
import { isTag, leavesOf, type Difference } from "./differences.ts";
import { graphOf } from "./graph.ts";
import type { Source } from "./inflow.ts";
import type { DifferenceNode } from "./node.ts";
import { holdsWords, swapOf } from "./spelling.ts";

// A plan holds the new value of each variable and none of the old ones. So the source of an edit is told by which of
// those that flow into the argument holds the words that are new in it.

/** Where the new value of a difference is written. */
export interface Blame {
  /** Absent if nothing points to one source. */
  readonly source?: Source;
  /** The literal of the source that is new in the value. */
  readonly literal?: string;
  /** The others that fit as well or, where none fits, all that the value is made from. */
  readonly others: readonly Source[];
}

/** How well a literal accounts for a difference. */
const FIT = { none: 0, sharesWords: 1, isPart: 2, isWhole: 3 } as const;

/** A source with more literals than this is searched only for the whole value. */
const MOST_SEARCHED = 300;

const literalSets = new WeakMap<readonly string[], ReadonlySet<string>>();

export function hasLiteral({ written }: Source, text: string): boolean {
  if (!written) return false;
  if (!literalSets.has(written.literals)) literalSets.set(written.literals, new Set(written.literals));
  return literalSets.get(written.literals)!.has(text);
}

function fitOf(source: Source, difference: Difference): { fit: number; literal?: string } {
  const [olds, news] = [leavesOf(difference.before), leavesOf(difference.after)];
  const whole = news.find((text) => !olds.includes(text) && hasLiteral(source, text));
  if (whole !== undefined) return { fit: FIT.isWhole, literal: whole };
  const [old, fresh] = [olds.join("\n"), news.join("\n")];
  const literals = source.written?.literals.slice(0, MOST_SEARCHED).map((text) => text.trim()) ?? [];
  const part = literals.find((text) => /\w/.test(text) && holdsWords(fresh, text) && !holdsWords(old, text));
  if (part !== undefined) return { fit: FIT.isPart, literal: part };
  const swap = swapOf(difference);
  const sharing =
    swap &&
    swap.fresh.length > 1 &&
    literals.find((text) => holdsWords(text, swap.fresh) && !holdsWords(text, swap.old));
  return sharing ? { fit: FIT.sharesWords, literal: sharing } : { fit: FIT.none };
}

/** How many words of the argument's name are in the source's: two for `private_subnets` and `aws_subnet.private`. */
export function kinship({ name }: Source, about: string): number {
  const own = /(?:argument |var\.)([\w-]+)/.exec(name)?.[1] ?? "";
  const words = new Set(wordsOf(about));
  return wordsOf(own).filter((word) => words.has(word)).length;
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .map((word) => word.replace(/s$/, ""));
}

/** By its values alone. */
function blameByValue({ change, difference, inflow }: DifferenceNode): Blame {
  const about = `${change.instance.type} ${change.instance.name} ${difference.path.join(" ")}`;
  const sources = inflow?.sources ?? [];
  const scored = sources.flatMap((source) => {
    const { fit, literal = "" } = fitOf(source, difference);
    const kin = kinship(source, about);
    // Of all the inputs of a module, some hold `true` or `1` by chance.
    const isChance =
      source.isGuess && (fit < FIT.isPart || (kin === 0 && /^(?:true|false|.?.?|\d{0,4})$/.test(literal)));
    return fit === FIT.none || isChance ? [] : { source, literal, score: fit * 100 + (source.isGuess ? 0 : 50) + kin };
  });
  const best = Math.max(...scored.map(({ score }) => score));
  const [first, ...tied] = scored.filter(({ score }) => score === best);
  if (first) return { source: first.source, literal: first.literal, others: tied.map(({ source }) => source) };

  const texts = [change.before, change.after].map((side) => leavesOf(partAt(side, difference.path[0]!)).join("\n"));
  const isSeenUnchanged = ({ written }: Source): boolean =>
    written?.isScalar === true && texts.every((text) => holdsWords(text, written.literals[0] ?? ""));
  return {
    others: sources.filter(
      (source) =>
        !source.isGuess &&
        source.kind !== "own" &&
        !(source.isBehindData && source.kind === "written") &&
        !isSeenUnchanged(source),
    ),
  };
}

/** The blame for each difference that has nothing upstream. A source that one of them shows to be edited counts for all. */
const blamesOf = perInquiry((inquiry) => {
  const graph = graphOf(inquiry);
  const ends = graph.changes.flatMap((change) => graph.differencesIn(change)).filter(({ from }) => from.length === 0);
  const blames = new Map(ends.map((end) => [end, blameByValue(end)]));
  const edited = new Set(
    [...blames.values()].flatMap(({ source, others }) => (source && others.length === 0 ? source.name : [])),
  );
  for (const [end, { source, literal, others }] of blames) {
    const candidates = source ? [source, ...others] : others;
    const shown = candidates.filter(({ name }) => name !== "" && edited.has(name));
    if (shown.length === 1 && shown[0] !== source) blames.set(end, { source: shown[0], others: [] });
    else if (shown.length === 1) blames.set(end, { source, literal, others: [] });
  }
  return blames;
});

export function blameOf(end: DifferenceNode, inquiry: Inquiry): Blame {
  return blamesOf(inquiry).get(end) ?? blameByValue(end);
}

/** Keys that are equal for the differences which one edit makes. */
export function keysOfEdit(end: DifferenceNode, inquiry: Inquiry): string[] {
  const { change, difference } = end;
  const { source, others } = blameOf(end, inquiry);
  const [name] = difference.path;
  const named = source && source.kind !== "own" ? source : undefined;
  const swap = swapOf(difference);
  const isTelling =
    swap &&
    /\p{L}.*\p{N}|\p{N}.*\p{L}|\p{L}{3}/u.test(swap.old + swap.fresh) &&
    ![difference.before, difference.after].some((side) => side?.kind === "bool");
  const lone = !source && others.length === 1 && others[0]!.kind !== "hidden" ? others[0] : undefined;
  // A tag is the same tag on every type, and any other short value is the same only under the same name.
  const place = isTag(difference)
    ? `tag ${difference.path.at(-1)}`
    : `${difference.after?.kind === "string" ? "" : change.instance.type} ${name}`;
  const isHidden = [difference.before, difference.after].some((side) => side && holdsMark(side, "sensitive"));
  return [
    (named ?? lone) && `source ${(named ?? lone)!.name}`,
    !named && `written in ${declaredAddress(change.instance)} ${isTag(difference) ? place : ""}`,
    swap && `swap ${JSON.stringify(swap)} ${isTelling && swap.old && swap.fresh ? "" : place}`,
    !swap &&
      !isHidden &&
      !named &&
      difference.after?.kind !== "unknown" &&
      `leaves ${place} ${leavesOf(difference.before).join()} ${leavesOf(difference.after).join()}`,
  ].flatMap((key) => key || []);
}
