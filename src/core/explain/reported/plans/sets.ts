import { formatPath, startsWithPath } from "../../../base/index.ts";
import type { ResourceChange } from "../../../plans/index.ts";
import { isWhollyKnown, keyedPartsOf, partAt } from "../../../values/index.ts";
import { differencesBetween, faintDifferences, scalarText, type Difference } from "../../causes/differences.ts";
import { BOOKKEEPING, spellingOf } from "../../causes/spelling.ts";
import { sentenceOf } from "../../causes/wording.ts";
import type { Inquiry } from "../../inquiry.ts";
import { editedSequences } from "../../read/compare.ts";
import { pairUp } from "../../rules/set-element-replaced.ts";
import { isAboutOrdering } from "../said.ts";
import { explanationsFor, hasOwnType } from "./choose.ts";
import { cluesFor, nodeOf, occasionOf } from "./clues.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { ExplanationName } from "./explanations/index.ts";
import { hintedIn } from "./hints.ts";

/** An element of a set is removed and added again. What the two differ in has a cause of its own. */
export function inSet(change: ResourceChange, shown: Difference | undefined, inquiry: Inquiry): Diagnosis | undefined {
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
  const isAboutBystanders =
    !clues.recurs &&
    /\b(?:unchanged|untouched|unrelated|unmodified|other|all|entire|whole)\b/i.test(clues.said.headline) &&
    clues.shape === "changes" &&
    !clues.upgraded &&
    !clues.imported;
  const explanations: ExplanationName[] = difference.isFaint
    ? ["nullOrEmpty"]
    : spelling
      ? ["ownForm", ...(clues.recurs ? [] : (["edited"] as const))]
      : isAboutOrdering(clues.said.headline) && typeof difference.path.at(-1) === "number"
        ? ["reordered", explanationsFor(clues).find((each) => each !== "reordered") ?? "ownForm"]
        : clues.shape === "unknown"
          ? ["recomputed", "waits"]
          : isAboutBystanders
            ? ["untouched", "edited"]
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
      facts: "The plan is not shown in full. The report speaks of a change that comes back.",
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
  const hinted = hintedIn(clues.said, change, "removes")?.name;
  if (written === null || (written === undefined && edited && hinted !== "readded")) return undefined;
  const isOwned = hasOwnType(clues) || hinted === "otherOwner";
  // A service that lists every entry it has lists those that are switched off too, and nobody configures those.
  const isSwitchedOff = scalarText(partAt(difference.before!, "enabled")) === "false";
  // A list that turns unknown as a whole is printed as removed too, up to its last line.
  const isServices =
    !written && [...keyedPartsOf(difference.before!)].filter(([field]) => BOOKKEEPING.test(String(field))).length > 1;
  return {
    title: `A block of ${name} is removed, and the text breaks off there`,
    facts: `The lines that follow are not shown.${written ? ` The configuration has ${name}.` : ""}`,
    explanations: isSwitchedOff
      ? ["notConfigured", "readded"]
      : isOwned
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
