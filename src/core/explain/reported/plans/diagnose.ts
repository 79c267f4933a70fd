import { formatPath, startsWithPath } from "../../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../../plans/index.ts";
import { isRecord, isSensitive, isWhollyKnown, keyedPartsOf, partAt } from "../../../values/index.ts";
import {
  differencesBetween,
  differencesOf,
  faintDifferences,
  placeName,
  scalarText,
  type Difference,
} from "../../causes/differences.ts";
import { graphOf } from "../../causes/graph.ts";
import type { DifferenceNode, Node } from "../../causes/node.ts";
import { BOOKKEEPING, spellingOf } from "../../causes/spelling.ts";
import { placeOf, sentenceOf } from "../../causes/wording.ts";
import { listing } from "../../draw/words.ts";
import type { FindingKind } from "../../finding.ts";
import type { Inquiry } from "../../inquiry.ts";
import { editedSequences, isEdit } from "../../read/compare.ts";
import { pairUp } from "../../rules/set-element-replaced.ts";
import { isNamedIn, wantsReplacement } from "../said.ts";
import { explanationsFor, hasOwnType, isMasked } from "./choose.ts";
import { cluesFor, type Clues } from "./clues.ts";
import type { ExplanationName } from "./explanations.ts";
import { hintedIn } from "./hints.ts";
import { unforced, unseen } from "./unshown.ts";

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
  if (!isEdit(change)) return undefined;
  const isNoise = !difference || difference.after?.kind === "unknown";
  const unlined = change.unlined?.some(
    ([name]) => !isReplacement(change.action) || change.replacePaths.some(([top]) => top === name),
  );
  if (unlined && isNoise) return unseen(change, inquiry);
  if (isReplacement(change.action) ? !forces && !isOnlyCandidate(end, inquiry) : isHeadless(change, inquiry))
    return unforced(change, inquiry);
  if (isNoise && !forces && change.cut && blamesSpelling(change, inquiry)) return unseen(change, inquiry);
  const shown = difference ?? leadingUnknown(change, inquiry);
  return inSet(change, shown, inquiry) ?? (shown ? ofDifference(change, shown, inquiry) : unseen(change, inquiry));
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

function nodeOf(change: ResourceChange, difference: Difference): DifferenceNode {
  return { change, difference, from: [], to: [] };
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

function occasionOf({ recurs, edited, imported, upgraded }: Clues): string {
  const words = imported
    ? "it follows an import"
    : upgraded
      ? "it came with an upgrade"
      : recurs && !edited && "no edit is behind it";
  return words ? ` By the report, ${words}.` : "";
}

const NOT_IGNORED =
  " ignore_changes only stands in for the configured value: it does not stop what the provider plans by itself, or reach into a set or a string.";

function ofDifference(change: ResourceChange, difference: Difference, inquiry: Inquiry): Diagnosis {
  const clues = cluesFor(change, difference, inquiry);
  const explanations = explanationsFor(clues);
  const node = nodeOf(change, difference);
  // What the mask hides is a secret, though nothing marks it.
  if (isMasked(difference))
    return {
      title: `The state has a mask for ${placeOf(node)}`,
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
  if (clues.shape === "unknown" && isUpdate && faint && explanations[0] !== "waits")
    return {
      title: `${placeOf(nodeOf(change, faint))} differs only in being null or empty, and computed values turn unknown with it`,
      facts: `${placeName(faint)} is null on one side and empty on the other, which is enough for an update. The provider then plans what it computes as unknown, in place of keeping the state's value: here ${listing(others)}.${occasionOf(clues)}`,
      explanations: [],
      kind: "value-rewritten",
      difference: faint,
      advice: `Write ${placeName(faint)} as the state has it. The provider can mend it by keeping null as null and empty as empty, and with UseStateForUnknown.`,
    };
  const remark =
    clues.shape === "unknown"
      ? isUpdate
        ? ` The lines show no other difference${others.length > 1 ? ` but that ${listing(others)} turn unknown` : ""}.`
        : " An unknown value counts as changed."
      : isUpdate && unknowns > 2
        ? ` The ${unknowns} values that turn unknown do so only because there is an update at all.`
        : "";
  const document = difference.inside
    ? ` ${formatPath(difference.path)} is a string of JSON, which is compared as a whole.`
    : "";
  return {
    title:
      clues.shape === "unknown"
        ? `${placeOf(node)} turns unknown${isUpdate ? "" : ", and that forces replacement"}`
        : `${sentenceOf(node)}${clues.recurs && !clues.edited ? ", with no edit" : ""}`,
    facts: `${sentenceOf(node)}.${document}${remark}${occasionOf(clues)}${/ignore_changes/.test(clues.said.headline) ? NOT_IGNORED : ""}`,
    explanations,
    difference,
    isMeant: isEdited && isUpdate,
  };
}

/** An element of a set is removed and added again. What the two differ in has a cause of its own. */
function inSet(change: ResourceChange, shown: Difference | undefined, inquiry: Inquiry): Diagnosis | undefined {
  const set = editedSequences(change).find(
    ({ path, after, secret }) => after.kind === "set" && !secret && (shown ? startsWithPath(shown.path, path) : true),
  );
  if (!set) return shown && cutSet(change, shown, inquiry);
  const { path, before, after } = set;
  const name = formatPath(path);
  const pairs = pairUp(set).map(
    (pair) => [before.items[pair.before]!, after.items[pair.after]!, [...path, pair.after]] as const,
  );
  const real = pairs.flatMap(([old, fresh, at]) => differencesBetween(old, fresh, at));
  const faint = pairs.flatMap(([old, fresh, at]) => faintDifferences(old, fresh, at));
  // Elements with little in common are not paired, unless they are the only two.
  const lone =
    before.items.length === 1 && after.items.length === 1 && shown && shown.path.length > path.length + 1
      ? shown
      : undefined;
  const difference = real.find((each) => !each.after || isWhollyKnown(each.after)) ?? real[0] ?? faint[0] ?? lone;
  const isReadded = change.readded?.some((each) => startsWithPath(each, path)) ?? false;
  if (!difference && !isReadded) return undefined;
  const common = { title: `Elements of ${name} are removed and added again`, kind: "set-element-replaced" } as const;
  const mechanism = `${name} is a set, whose elements are known only by their whole value, so one that differs in any field is removed and added again.`;
  if (!difference)
    return {
      ...common,
      facts: `${mechanism} Here some are printed alike on both sides.`,
      explanations: ["nullOrEmpty", "redacted"],
      difference: shown ?? { path },
    };
  const clues = cluesFor(change, difference, inquiry);
  const spelling = difference.only === "order" ? "order" : spellingOf(difference);
  const field = sentenceOf(
    nodeOf({ ...change, address: "" }, { ...difference, path: difference.path.slice(path.length + 1) }),
  );
  const untouched =
    isReadded || (faint.length > 0 && real.length > 0)
      ? " Untouched ones go with it where one side is null and the other empty."
      : "";
  const explanations: ExplanationName[] = difference.isFaint
    ? ["nullOrEmpty"]
    : spelling
      ? ["ownForm"]
      : clues.shape === "unknown"
        ? ["recomputed", "waits"]
        : explanationsFor(clues);
  return {
    ...common,
    facts: `${mechanism} In one of them, ${field}${spelling ? `, which differs only in ${spelling}` : ""}.${untouched}${occasionOf(clues)}`,
    explanations,
    difference: { ...difference, path },
    name: clues.name,
  };
}

/** The text breaks off among the removed blocks of a type that the report's code does have. */
function cutSet(change: ResourceChange, difference: Difference, inquiry: Inquiry): Diagnosis | undefined {
  const [name] = difference.path;
  const isAdded = !difference.before && difference.after?.kind === "object" && difference.path.length === 2;
  // The layout of 0.11 has no closing brace to miss.
  const isLast =
    (change.cut?.after ??
      (inquiry.plan.isWhole || change.hidden?.length ? undefined : [...keyedPartsOf(change.after)].at(-1)?.[0])) ===
    name;
  if (isAdded && isLast && partAt(change.after, name!)?.kind === "set" && inquiry.said?.recurs)
    return {
      title: `A block of ${name} is added, and the text ends there`,
      facts: "The plan is not shown in full. By the report, no edit is behind it.",
      explanations: ["readded", "notRead"],
      name: String(name),
      difference,
    };
  const isBlock =
    difference.path.length === 2 &&
    typeof difference.path[1] === "number" &&
    difference.before?.kind === "object" &&
    !difference.after;
  if (!isBlock || change.cut?.after !== name) return undefined;
  const clues = cluesFor(change, difference, inquiry);
  const { written, edited } = clues;
  if (written === null || (written === undefined && edited)) return undefined;
  const isOwned = hasOwnType(clues) || hintedIn(clues.said, change, "removes")?.name === "otherOwner";
  // A list that turns unknown as a whole is printed as removed too, up to its last line.
  const isServices =
    !written && [...keyedPartsOf(difference.before!)].filter(([field]) => BOOKKEEPING.test(String(field))).length > 1;
  return {
    title: `A block of ${name} is removed, and the text breaks off there`,
    facts: `The lines that follow are not shown.${written ? ` The configuration has ${name}.` : ""}`,
    explanations: isOwned
      ? ["otherOwner", "readded"]
      : isServices
        ? ["recomputed", "readded"]
        : clues.said.edits && !clues.recurs
          ? ["readded", "untouched"]
          : ["readded", written ? "otherOwner" : "notConfigured"],
    name: String(name),
    difference,
  };
}

/** A whole change that has lost its marks, and has one real difference. */
function isOnlyCandidate({ change, difference }: Node, inquiry: Inquiry): boolean {
  const isReal = ({ after }: Difference): boolean => !!after && isWhollyKnown(after) && !after.marks;
  const real = graphOf(inquiry)
    .differencesIn(change)
    .filter((node) => isReal(node.difference));
  return !change.cut && change.replacePaths.length === 0 && real.length === 1 && real[0]!.difference === difference;
}

const CREATED_AGAIN =
  /re-?creat|\bcreat\w+ .*\b(?:again|every|each|always)|\b(?:always|keeps?|every|each)\b.*\b(?:creat|chang)|duplicate/i;

const ELSEWHERE = /\b(?:another|different|other|fresh) (?:machine|environment|platform|computer|runner|checkout)/i;

function createdAgain({ address }: ResourceChange, { said, plan }: Inquiry): Diagnosis | undefined {
  if (
    said &&
    /\bimport/i.test(said.headline) &&
    !plan.resources.some(isEdit) &&
    plan.resources.filter(({ action }) => action === "create").length === 1
  )
    return {
      title: `${address} is created, though by the report it was imported`,
      facts: "It is created and not replaced, so after the refresh the state has nothing at this address.",
      explanations: ["otherAddress", "notFound"],
    };
  const others = plan.resources.filter(({ action }) => action !== "create");
  if (said?.upgraded && others.length === 0 && !plan.isWhole && /re-?creat|destroy|replac/i.test(said.headline))
    return {
      title: `${address} is created, though by the report it exists`,
      facts: "It is created and not replaced, so the state has nothing at this address. It came with an upgrade.",
      explanations: ["readdressed", "notFound"],
    };
  // Beside a real difference, a create is more likely something new that the same plan makes.
  const isReal = (other: ResourceChange): boolean =>
    differencesOf(other).some(({ after }) => after?.kind !== "unknown");
  const exists = /already (?:exists|in (?:the )?state|created)/i.test(said?.headline ?? "");
  if (said && CREATED_AGAIN.test(said.headline) && ELSEWHERE.test(said.prose) && !others.slice(0, 20).some(isReal))
    return {
      title: `${address} is created again on another machine`,
      facts:
        "It is created and not replaced, so after the refresh the state does not have it. By the report, that depends on where Terraform runs.",
      explanations: ["deleted", "notFound"],
    };
  if (!said || !(said.recurs || exists) || others.slice(0, 20).some(isReal)) return undefined;
  const isSecondPlan = others.some(isEdit) || plan.drift?.some((gone) => gone.address === address);
  if (!isSecondPlan && !exists && !CREATED_AGAIN.test(said.headline)) return undefined;
  return {
    title: `${address} is created again`,
    facts:
      "It is created and not replaced, so after the refresh the state does not have it. By the report, it was applied before.",
    explanations: ["notFound", "deleted"],
  };
}
