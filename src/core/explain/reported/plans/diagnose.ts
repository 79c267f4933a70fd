import { formatPath } from "../../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../../plans/index.ts";
import { isRecord, isSensitive, isWhollyKnown, keyedPartsOf, partAt } from "../../../values/index.ts";
import { differencesOf, faintDifferences, placeName, scalarText, type Difference } from "../../causes/differences.ts";
import { graphOf } from "../../causes/graph.ts";
import type { Node } from "../../causes/node.ts";
import { BOOKKEEPING } from "../../causes/spelling.ts";
import { placeOf, sentenceOf } from "../../causes/wording.ts";
import { listing } from "../../draw/words.ts";
import type { FindingKind } from "../../finding.ts";
import type { Inquiry } from "../../inquiry.ts";
import { isEdit } from "../../read/compare.ts";
import { isNamedIn, wantsReplacement } from "../said.ts";
import { explanationsFor, isMasked } from "./choose.ts";
import { cluesFor, nodeOf, occasionOf } from "./clues.ts";
import { createdAgain } from "./created.ts";
import { destroyed } from "./destroyed.ts";
import type { ExplanationName } from "./explanations/index.ts";
import { hintedIn } from "./hints.ts";
import { inSet } from "./sets.ts";
import { setOffUnseen, unforced, unseen, valueless } from "./unshown.ts";

/** What the lines prove about a loose end, and what can be behind that. */
export interface Diagnosis {
  readonly title: string;
  readonly facts: string;
  /** At most two, the likelier first. None where the facts say it all, or nothing points to any. */
  readonly explanations: readonly ExplanationName[];
  /** If absent, that of the first explanation. */
  readonly kind?: FindingKind;
  readonly difference?: Difference;
  /** The attribute that the explanations are about, where it is not that of `difference`. */
  readonly name?: string;
  readonly advice?: string;
  /** It is only what the reporter says that they asked for. */
  readonly isMeant?: boolean;
}

export function diagnose(end: Node, inquiry: Inquiry): Diagnosis | undefined {
  const { change, difference, forces } = end;
  if (change.action === "create") return createdAgain(change, inquiry);
  if (change.action === "delete") return destroyed(change, inquiry);
  if (!isEdit(change)) return undefined;
  const isNoise = !difference || difference.after?.kind === "unknown";
  const withheld = isNoise && !forces ? valueless(change, inquiry) : undefined;
  if (withheld) return withheld;
  const unlined = change.unlined?.some(
    ([name]) => !isReplacement(change.action) || change.replacePaths.some(([top]) => top === name),
  );
  if (unlined && isNoise) return unseen(change, inquiry);
  if (isReplacement(change.action) ? !forces && !isOnlyCandidate(end, inquiry) : isHeadless(change, inquiry))
    return unforced(change, inquiry);
  if (isNoise && !forces && change.cut && blamesSpelling(change, inquiry)) return unseen(change, inquiry);
  const setOff = setOffUnseen(change, inquiry);
  if (setOff) return setOff;
  const shown = difference ? pastCounter(change, difference) : leadingUnknown(change, inquiry);
  return inSet(change, shown, inquiry) ?? (shown ? ofDifference(change, shown, inquiry) : unseen(change, inquiry));
}

const COUNTER = /^(?:(?:observed_?)?generation|resource_?version|revision|etag|serial)$/i;

/** A counter inside a document moves because something else in it does. */
function pastCounter(change: ResourceChange, difference: Difference): Difference {
  const isCounter = ({ path, inside = path.slice(1) }: Difference): boolean => COUNTER.test(String(inside.at(-1)));
  if (!isCounter(difference)) return difference;
  return differencesOf(change).find((each) => each.path[0] === difference.path[0] && !isCounter(each)) ?? difference;
}

/** Lines without a heading look like an update. With many unknown values, they are of the replacement that the title tells of. */
function isHeadless(change: ResourceChange, { said }: Inquiry): boolean {
  return (
    change.action === "update" &&
    change.instance.type === "unnamed_resource" &&
    /replace|re-?creat/i.test(said?.headline ?? "") &&
    !wantsReplacement(said!) &&
    [...keyedPartsOf(change.after)].filter(([, { kind }]) => kind === "unknown").length > 5
  );
}

/** The report's title speaks of spelling, which leaves no unknown value. */
function blamesSpelling(change: ResourceChange, { said }: Inquiry): boolean {
  return !!said && hintedIn({ ...said, thread: said.headline }, change)?.name === "ownForm";
}

/** Of the values that turn unknown, the one that the report names, and else one that is not mere bookkeeping. */
function leadingUnknown(change: ResourceChange, { said }: Inquiry): Difference | undefined {
  const all = differencesOf(change);
  const name = ({ path }: Difference): string => String(path.findLast((step) => typeof step === "string"));
  return (
    all.find((each) => isNamedIn(said?.headline ?? "", name(each))) ??
    all.find((each) => !BOOKKEEPING.test(name(each))) ??
    all[0]
  );
}

/** A longer path is not repeated in a summary. */
export const LONGEST_NAME = 48;

const NOT_IGNORED =
  " ignore_changes only stands in for the configured value: it does not stop what the provider plans by itself, or reach into a set or a string.";

function ofDifference(change: ResourceChange, difference: Difference, inquiry: Inquiry): Diagnosis {
  const clues = cluesFor(change, difference, inquiry);
  const explanations = explanationsFor(clues);
  const node = nodeOf(change, difference);
  // What the mask hides is a secret, though nothing marks it.
  if (isMasked(difference))
    return {
      title: `The old value of ${placeOf(node)} is printed as a mask`,
      facts: `The plan sets ${placeOf(node)} in place of a mask.`,
      explanations,
      difference: { path: difference.path },
    };
  if (clues.shape === "secret" && isSensitive(difference.before!) !== isSensitive(difference.after!)) {
    const title = `${placeOf(node)} ${isSensitive(difference.after!) ? "gains" : "loses"} the sensitive mark`;
    return {
      title,
      facts: `${title}. Its value is hidden, and may change too.${occasionOf(clues)}`,
      explanations,
      difference,
    };
  }
  const [top] = difference.path;
  const rest = partAt(change.after, top!);
  const isList = rest?.kind === "list" && rest.items.length === 0;
  const isEmptied = isList || /^(?:\{\}|\[\])?$/.test(scalarText(rest) ?? "kept");
  if (
    change.cut?.isOpen &&
    change.cut.after === top &&
    clues.shape === "removes" &&
    (isEmptied || (rest && isRecord(rest))) &&
    differencesOf(change).every(({ path, after }) => path[0] !== top || !after) &&
    (isEmptied || !isNamedIn(clues.said.prose, clues.name))
  )
    return {
      title: `The text breaks off inside ${top}`,
      facts: `All that is shown of ${top} is removed. That is also how a value is printed that turns unknown as a whole, and the line that would tell is cut off.`,
      explanations: isEmptied ? ["waits", isList ? "reordered" : "ownForm"] : ["serviceFills", "recomputed"],
      name: String(top),
      difference,
    };
  const isEdited = explanations.join() === "edited";
  const isUpdate = change.action === "update";
  const unknowns = [...keyedPartsOf(change.after)].filter(([, { kind }]) => kind === "unknown").length;
  const others = differencesOf(change)
    .filter(({ after }) => after?.kind === "unknown")
    .map(placeName);
  const faint = faintDifferences(change.before, change.after)[0];
  if (clues.shape === "unknown" && isUpdate && faint && !/^(?:waits|readLater|sourceChanges)$/.test(explanations[0]!))
    return {
      title: `${placeOf(nodeOf(change, faint))} differs only in being null or empty, and computed values ${isPartial(change) ? "seem to " : ""}turn unknown with it`,
      facts: `${placeName(faint)} is null on one side and empty on the other, which is enough for an update. The provider then plans what it computes as unknown, in place of keeping the state's value: here ${listing(others)}.${isPartial(change) ? " Lines are missing, so a difference in those may set off the update too." : ""}${occasionOf(clues)}`,
      explanations: [],
      kind: "value-rewritten",
      difference: faint,
      advice: `Write ${placeName(faint)} as the state has it. The provider can mend it by keeping null as null and empty as empty, and with UseStateForUnknown.`,
    };
  const remark =
    clues.shape === "unknown"
      ? isUpdate
        ? restOf(change, others)
        : " An unknown value counts as changed."
      : isUpdate && unknowns > 2
        ? ` The ${unknowns} values that turn unknown most likely do so only because there is an update at all.`
        : "";
  const holder = formatPath(difference.path);
  const document = difference.inside
    ? ` ${holder.length > LONGEST_NAME ? "What holds it" : holder} is a string of JSON, which is compared as a whole.`
    : "";
  return {
    title:
      clues.shape === "unknown"
        ? `${placeOf(node)} turns unknown${isUpdate ? "" : ", and that forces replacement"}`
        : sentenceOf(node),
    facts: `${sentenceOf(node)}.${document}${remark}${occasionOf(clues)}${/ignore_changes/.test(clues.said.headline) ? NOT_IGNORED : ""}`,
    explanations,
    difference,
    isMeant: isEdited && isUpdate,
  };
}

function isPartial({ cut, isAbridged, address }: ResourceChange): boolean {
  return !!cut || !!isAbridged || address === "";
}

/** What an update shows beside the values that turn unknown, which `unknown` names. */
function restOf(change: ResourceChange, unknown: readonly string[]): string {
  const real = differencesOf(change).find(({ after }) => after?.kind !== "unknown");
  if (real) return ` ${placeName(real)} differs too.`;
  const but = unknown.length > 1 ? ` but that ${listing(unknown)} turn unknown` : "";
  return isPartial(change)
    ? ` Lines are missing, and those that are there show no other difference${but}.`
    : ` The lines show no other difference${but}.`;
}

/** A whole change that has lost its marks, and has one real difference. */
function isOnlyCandidate({ change, difference }: Node, inquiry: Inquiry): boolean {
  const isReal = ({ after }: Difference): boolean => !!after && isWhollyKnown(after) && !after.marks;
  const real = graphOf(inquiry)
    .differencesIn(change)
    .filter((node) => isReal(node.difference));
  return (
    !change.cut &&
    !change.isAbridged &&
    change.replacePaths.length === 0 &&
    real.length === 1 &&
    real[0]!.difference === difference
  );
}
