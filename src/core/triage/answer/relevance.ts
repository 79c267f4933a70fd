import {
  isAboutUnknownValues,
  isNamedIn,
  wantsReplacement,
  type Explained,
  type Finding,
  type Said,
} from "../../explain/index.ts";
import { alike } from "../../explain/read/compare.ts";
import { isReplacement, type Plan } from "../../plans/index.ts";
import { partAt } from "../../values/index.ts";
import { localAddress, topAttribute } from "../simulation.ts";

const REPLACEMENT = /replac|re-?creat|destr[ou]|force[sd]?[ _]?new|re-?buil|re-?deploy/i;
/** A long plan has many findings, and its first changes are those that were copied for a reason. */
const MOST_CHANGES = 200;

/**
 * How well a finding about a plan fits what the reporter complains of, from 0 to just under 1. Most counts that it
 * accounts for a replacement, then that the words name its attribute, and least that its change is printed early.
 */
export function relevanceIn(
  said: Said,
  plans: readonly Plan[],
  explained: readonly Explained[],
): (finding: Finding) => number {
  const changes = plans.flatMap(({ resources }) => resources).slice(0, MOST_CHANGES);
  const isAboutReplacement = REPLACEMENT.test(said.headline);
  // Then a replacement in the report shows what is wanted, and an update is the complaint.
  const isWanted = wantsReplacement(said) && changes.some(({ action }) => action === "update");
  const isAboutUnknowns = isAboutUnknownValues(said) && !said.recurs;
  const keyOf = ({ kind, address }: Finding): string => `${kind} ${localAddress(address)}`;
  const harmful = new Set(
    explained.flatMap(({ causes }) => causes.filter(({ counts }) => counts.replace + counts.destroy > 0).map(keyOf)),
  );
  const isReplacing = changes.some(({ action }) => isReplacement(action));

  return (finding) => {
    const { kind, address, attribute } = finding;
    const top = topAttribute(attribute);
    const index = changes.findIndex((change) => localAddress(change.address) === localAddress(address));
    const change = changes[index];
    const forces = change?.replacePaths.some(([name]) => name === top) ?? false;
    const replaces =
      change && isReplacement(change.action) && top !== ""
        ? forces
        : harmful.has(keyOf(finding)) || (kind === "turns-unknown" && /^(?:id|arn|uu?id)$/.test(top) && isReplacing);
    const names = attribute.match(/[a-z_][\w-]+/gi)?.slice(0, 6) ?? [];
    const isUnknown = change !== undefined && partAt(change.after, top)?.kind === "unknown";
    const isFaint = change !== undefined && alike(partAt(change.before, top), partAt(change.after, top));
    // A guess at an update whose lines are cut off comes after any finding that has lines to go by.
    if (!replaces && top === "" && kind === "edited") return 0;
    const points =
      (replaces ? (isWanted ? -4 : isAboutReplacement ? 16 : 5) : 0) +
      // What only says that the lines do not tell comes after anything that they do.
      (replaces && top === "" && kind === "edited" ? -4 : 0) +
      (names.some((name) => isNamedIn(said.headline, name))
        ? 8
        : names.some((name) => isNamedIn(said.prose, name))
          ? 3
          : // People say "the image" for image_name or image_id.
            Number(isNamedIn(said.edits, top.replace(/_(?:name|id)$/, "")))) +
      (change && isNamedIn(said.headline, change.instance.type) ? 4 : 0) +
      (kind === "turns-unknown" && isAboutUnknowns ? 6 : 0) +
      (kind === "deferred-read" || (kind === "turns-unknown" && replaces && !forces)
        ? 6
        : isUnknown || isFaint
          ? 0
          : 2) +
      (top === "" ? 0 : 0.5) +
      (index < 0 ? 0 : 1 / (2 + index));
    return Math.max(0, points) / 50;
  };
}
