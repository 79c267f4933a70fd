import { isSensitive, partAt } from "../../../values/index.ts";
import { differencesOf, scalarText, type Difference } from "../../causes/differences.ts";
import { BOOKKEEPING, isNewerInState, looksGenerated, looksLikeTimes } from "../../causes/spelling.ts";
import { isEmpty } from "../../read/compare.ts";
import { isAboutOrdering, isIssue, isModuleUpgrade, missesDrift, secrecyComplaint, wantsReplacement } from "../said.ts";
import type { Clues, Shape } from "./clues.ts";
import type { ExplanationName } from "./explanations/index.ts";
import { hintedIn } from "./hints.ts";

// Several causes print the same lines. Each list has those that fit a shape, the likeliest first, each with the clue
// that speaks for it. The first two that are left are named, so a clue that is misread changes which rival is named,
// and seldom pushes the usual cause out. A list ends early only where the report's own code or words settle it.

type Candidates = readonly (ExplanationName | false)[];

/** A reporter who hides a value hides both sides of it. */
export function isMasked({ before, after }: Difference): boolean {
  const [old, fresh] = [before, after].map((side) =>
    /^(?:\*{3,}|•{3,}|\W?(?:redacted|hidden)\W?)$/i.test(scalarText(side) ?? ""),
  );
  return old! && !fresh && after?.kind === "string";
}

export const DIGEST: RegExp = /hash|sha\d*|md5|checksum|digest|^etag$/;
const HASH = /^[\da-f]{40,128}$/;
/** How the MD5, SHA-1 and SHA-256 of no bytes begin, in hex and in base64. */
const EMPTY_HASH = /^(?:d41d8cd98f00|da39a3ee5e6b|e3b0c44298fc|1B2M2Y8AsgTp|2jmj7l5rSw0y|47DEQpj8HBSa)/;
const IMPURE = /\b(?:timestamp|uuid|bcrypt)\(/;

/** For an edit that the reporter tells of. */
function asked({ change }: Clues): ExplanationName {
  return change.replacePaths.length > 0 ? "forcesNew" : "edited";
}

/** Nobody files an issue about an update that they asked for without saying that they did. */
function isUnasked({ change, said, refreshed }: Clues): boolean {
  return isIssue(said) && said.edits === "" && change.action === "update" && !said.outside && !refreshed;
}

export const LIVE_COPY: RegExp = /(?:^|_)(?:in_?cluster|live|observed|drift(?:ed)?)(?:_|$)/;

/** An attribute in which a provider keeps what it last saw of the live object, so that a change to that shows in the plan. */
function isLiveCopy({ difference, written, shape }: Clues): boolean {
  const name = String(difference.path[0]);
  const isSaidToBe = LIVE_COPY.test(name);
  const isDigest = written === null && shape !== "unknown" && /(?:^|_)(?:hash|fingerprint|checksum)$/.test(name);
  return (isSaidToBe || isDigest) && !written && shape !== "sets" && !/bool|number/.test(difference.before?.kind ?? "");
}

function sets(clues: Clues): Candidates {
  const { written, recurs, upgraded, imported, outside, refreshed, edited, ineffective } = clues;
  if (typeof clues.difference.path.at(-1) === "number" && scalarText(clues.difference.after) === "")
    return ["emptyElement", recurs ? "notRead" : asked(clues)];
  if (clues.difference.after?.kind === "object" && isAboutOrdering(clues.said.headline))
    return recurs ? ["reordered", "unordered"] : ["unordered", "reordered"];
  if (imported) return ["notImported", written === null ? "newDefault" : recurs ? "notRead" : "mismatched"];
  if (clues.added && !recurs && !ineffective && !upgraded) return [asked(clues), "notRead"];
  if (written === null) return recurs && !upgraded ? ["defaultNotRead", "notKept"] : ["newDefault", "defaultNotRead"];
  if (upgraded) return written === undefined ? ["newDefault", "notRead"] : ["notRead", "readAnew"];
  const isJoined =
    typeof clues.difference.path.at(-1) === "number" &&
    /^[^=,]+(?:,[^=,]+)+$/.test(scalarText(clues.difference.after) ?? "");
  const isMisplaced =
    typeof clues.difference.path.at(-1) === "number" &&
    clues.change.replacePaths.length > 0 &&
    !/ids?$/.test(clues.name) &&
    /^[a-z]{2,10}-[\da-f]{8,17}$/.test(scalarText(clues.difference.after) ?? "");
  if (recurs || ineffective || isUnasked(clues))
    return [isJoined && "joined", isMisplaced && "otherArgument", "notRead", "notKept"];
  return [(outside || refreshed) && "outside", asked(clues), (!edited || outside || refreshed) && "notRead"];
}

/** The report names a resource type for what this attribute holds, as `x_cluster_node_pool` is for `node_pool`. */
export function hasOwnType({ change, difference, said }: Clues): boolean {
  const thing = String(difference.path[0]).replace(/s$/, "").replaceAll(/\W/g, "");
  const { type } = change.instance;
  const code = said.code.slice(0, 50_000);
  const named = new RegExp(
    String.raw`\b[a-z\d]+_\w{1,60}_(?:${thing}|rule|attachment)\b(?= *["\x60.,]| [a-z]|$)`,
    "gm",
  );
  // An issue template lists the resource types that play a part.
  const listed = /Affected Resource.*\n((?:(?!#).*\n){1,12})/i.exec(code)?.[1]!.match(/\b[a-z\d]+_\w+/g) ?? [];
  const family = type.split("_", 2).join("_");
  return (
    (code.match(named) ?? []).some(
      (other) => other !== type && (other.endsWith(thing) || other.startsWith(`${type}_`)),
    ) ||
    (listed.length === 2 && listed.includes(type) && listed.some((other) => other !== type && other.startsWith(family)))
  );
}

function removes(clues: Clues): Candidates {
  const { difference, recurs, upgraded, imported, outside, refreshed, edited, ineffective, said } = clues;
  if (difference.isFaint) return ["nullOrEmpty", upgraded && "newlyRead"];
  const { before } = difference;
  if (before?.kind === "object" && !difference.inside && [...before.entries.values()].every(isEmpty))
    return ["emptyBlock", edited ? "notCleared" : "serviceFills"];
  if (edited)
    return [
      (recurs || ineffective) && clues.change.action === "update" ? "notCleared" : asked(clues),
      hasOwnType(clues) ? "otherOwner" : "serviceFills",
    ];
  if (imported) return ["serviceFills", "mismatched"];
  return [
    (outside || (refreshed && !recurs)) && "outside",
    hasOwnType(clues) && "otherOwner",
    ineffective && clues.change.action === "update" && "notCleared",
    "serviceFills",
    upgraded && "newlyRead",
    difference.inside !== undefined && "ownForm",
    /\b(?:remov|unset|delet|clear)/i.test(said.edits) && (recurs ? "notCleared" : "edited"),
    recurs || refreshed || isUnasked(clues) ? "otherOwner" : asked(clues),
  ];
}

/** Two whole numbers of which neither is the other in another unit. */
function areUnrelatedNumbers(...texts: [string, string]): boolean {
  const [low = 0, high = 0] = texts.map(Number).toSorted((a, b) => a - b);
  return texts.every((text) => /^-?\d{1,9}$/.test(text)) && ![60, 1000, 1024, 3600].includes(high / low);
}

/** In a document, the old value stands elsewhere on the new side. */
function hasMoved({ change, difference }: Clues): boolean {
  const [old = "", document = ""] = [difference.before, partAt(change.after, difference.path[0]!)].map(scalarText);
  return !!difference.inside && old.length > 5 && document.includes(JSON.stringify(old));
}

function changes(clues: Clues): Candidates {
  const { difference, name, written, recurs, upgraded, imported, outside, refreshed, edited, ineffective } = clues;
  const [old = "", fresh = ""] = [scalarText(difference.before), scalarText(difference.after)];
  if (isMasked(difference)) return ["masked", !recurs && "hiddenAfterwards"];
  if (edited && !recurs && !ineffective && !upgraded && !imported) return [outside && "outside", asked(clues)];
  // These are the configuration's own, and no API has a say in them.
  if (/^(?:triggers|keepers|triggers_replace)$/.test(String(difference.path[0])))
    return [/hash|sha\d*|md5|sum/.test(name) ? "rebuilt" : "generated", recurs ? "unstable" : "edited"];
  const isInList = [...difference.path, ...(difference.inside ?? [])].some((step) => typeof step === "number");
  const isLonger = Math.min(old.length, fresh.length) > 0 && (old.includes(fresh) || fresh.includes(old));
  const isOtherTag =
    !isLonger &&
    /[a-z]:[\w.-]+$/.test(old) &&
    old.replace(/[\w.-]+$/, "") === fresh.replace(/[\w.-]+$/, "") &&
    old.includes("/");
  const hasForms = !/^(?:true|false)$/.test(fresh) && !areUnrelatedNumbers(old, fresh) && !isOtherTag;
  const isLookedUp = /^\W*data\./.test(written ?? "") || (!written && /^ami$|^image_id$/.test(name));
  // What is written out is the same on each run, so it is the other side that moves.
  const isLiteral = /^"[^$]*"/.test(written ?? "");
  if (looksLikeTimes(difference) && (isLiteral || old > fresh) && !outside) return ["notKept", "serviceChanges"];
  if (/desired|count|replicas|capacity|size/.test(name) && !hasForms && /auto_?-?scal/i.test(clues.said.code))
    return ["scaled", written === null ? "otherDefault" : "notKept"];
  if (written === null) return [upgraded && "newDefault", outside && "outside", "otherDefault", "otherOwner"];
  return [
    outside && "outside",
    isInList && (isAboutOrdering(clues.said.prose) || hasMoved(clues)) && "reordered",
    isLonger && hasForms && (recurs || imported) && "ownForm",
    ...(DIGEST.test(name) && !imported
      ? old.length === fresh.length
        ? (["rebuilt", recurs && "otherDigest"] as const)
        : (["otherDigest", "rebuilt"] as const)
      : []),
    (looksLikeTimes(difference) || (/^1\d{9,18}$/.test(old) && /^1\d{9,18}$/.test(fresh) && /time|date/.test(name))) &&
      "generated",
    HASH.test(old) && !HASH.test(fresh) && recurs && "masked",
    HASH.test(fresh) && /\s/.test(old) && "hashed",
    isOtherTag && recurs && "otherOwner",
    isNewerInState(difference) && "serviceRaised",
    isLookedUp && "dataSource",
    upgraded && written === undefined && /^[\w-]{0,20}$/.test(fresh) && "newDefault",
    upgraded && "readAnew",
    ...(imported
      ? ([hasForms && "ownForm", "importGuesses", "mismatched"] as const)
      : !recurs && !ineffective && !isUnasked(clues)
        ? ([refreshed ? "outside" : asked(clues), hasForms ? "ownForm" : "notKept"] as const)
        : isEmpty(difference.after)
          ? ([written === undefined && "otherDefault", "zeroNotSent", "misread"] as const)
          : ([hasForms && "ownForm", "notKept", "serviceChanges"] as const)),
  ];
}

function secret(clues: Clues): Candidates {
  const { change, name, difference, recurs, upgraded, imported, edited, written } = clues;
  if (imported) return ["notImported", "mismatched"];
  // Terraform 0.14 prints the same warning whether or not the value changes. An unknown value often lacks the mark.
  if (!isSensitive(difference.before!)) return ["markOnly", recurs ? "masked" : "edited"];
  if (!isSensitive(difference.after!)) return [recurs && "masked", "waits", "markOnly"];
  if (!recurs && !upgraded && !isUnasked(clues)) return ["edited", !edited && "masked"];
  // A sensitive value that turns unknown is printed like one that changes.
  if (!written && !/pass|secret|token|key$|credential|value/.test(name))
    return ["recomputed", upgraded ? "readAnew" : "masked"];
  const isComputed =
    written === null || (!written && differencesOf(change).some(({ after }) => after?.kind === "unknown"));
  return [
    "masked",
    /\bdata\./.test(written ?? "") && "readLater",
    upgraded ? "readAnew" : isComputed ? "recomputed" : "ownForm",
  ];
}

/** A name whose last part mixes digits and letters, as a random one does. */
function hasRandomSuffix({ name, difference }: Clues): boolean {
  const suffix = /[-_]([a-z\d]{4,16})$/.exec(scalarText(difference.before) ?? "")?.[1] ?? "";
  return /(?:^|_)(?:name|identifier)$|^bucket$/.test(name) && /\d[a-z]/.test(suffix);
}

function unknown(clues: Clues): Candidates {
  const { change, difference, written, said, imported, deferred, recurs } = clues;
  const own =
    isEmpty(difference.before) && !/bool|number/.test(difference.before?.kind ?? "") ? "neverSaved" : "recomputed";
  const forces = change.replacePaths.length > 0;
  const unseen = imported ? "unseenImport" : "unseen";
  if (written === null) return [own, !forces && unseen];
  const isReference = /\b(?:data|module|var|local|each|[a-z\d]+_\w+)\.\w/.test(written ?? "");
  const namesData = /\bdata[ _-]?(?:re)?sources?\b/i.test(said.thread) || /\bdepends_on\b/.test(said.code);
  const isOwn = BOOKKEEPING.test(String(difference.path[0]));
  if (/\bdata\.\w/.test(written ?? "") && !isOwn) return ["readLater", !/^\W*data\./.test(written!) && "sourceChanges"];
  if (/^\W*[a-z\d]+_\w+\.\w/.test(written ?? "") && !isOwn) return ["sourceChanges", namesData ? "readLater" : own];
  if (recurs && forces && hasRandomSuffix(clues))
    return ["randomSuffix", isReference || namesData || deferred ? "waits" : own];
  if (isModuleUpgrade(said) && forces) return ["sourceReaddressed", "readLater"];
  return [
    /^(?:tags|triggers|keepers)$/.test(difference.path.join()) && !isEmpty(difference.before) && "unknownEntry",
    looksGenerated(difference) && /^(?:tags|labels|triggers|keepers)/.test(String(difference.path[0])) && "generated",
    (isReference || namesData || deferred) && !isOwn && "waits",
    own,
    forces || (!isEmpty(difference.before) && /_ids?$|policy/.test(String(difference.path[0]))) ? "waits" : unseen,
  ];
}

const BY_SHAPE: Readonly<Record<Shape, (clues: Clues) => Candidates>> = { sets, removes, changes, secret, unknown };

/** The one or two explanations that are named for a difference. */
export function explanationsFor(clues: Clues): ExplanationName[] {
  const secrecy = secrecyComplaint(clues.said);
  const isHidden = [clues.difference.before, clues.difference.after].some((side) => side && isSensitive(side));
  if (secrecy === "printed" && !isHidden && !isMasked(clues.difference)) return ["schemaUnmarked", "markLost"];
  if (secrecy === "hidden" && isHidden) return ["schemaMarks", "markInherited"];
  if (IMPURE.test(clues.written ?? "")) return ["generated"];
  if (clues.change.action === "update" && clues.shape !== "unknown" && wantsReplacement(clues.said))
    return ["notForced"];
  if (EMPTY_HASH.test(scalarText(clues.difference.after) ?? "")) return ["emptyDigest"];
  if (/-refresh-only/.test(clues.said.code) && /\bignore_changes\b/.test(clues.said.code)) return ["onlyRefreshed"];
  if (missesDrift(clues.said) && clues.shape !== "unknown") return ["notRefreshed", "outside"];
  if (isLiveCopy(clues) && !clues.edited) return ["liveChanged", "liveRewritten"];
  const isTags = /^tags(?:_all)?$/.test(String(clues.difference.path[0]));
  const isOnlyMerged = clues.shape === "sets" && clues.recurs && clues.difference.path[0] === "tags_all";
  const all = [
    isTags && (/default[_ ]tags/i.test(clues.said.code) || isOnlyMerged) && "defaultTags",
    clues.shape !== "unknown" && isModuleUpgrade(clues.said) && "moduleChanged",
    ...BY_SHAPE[clues.shape](clues),
  ] as const;
  const [first, second] = new Set(all.filter((name) => name !== false));
  // What somebody in the thread points to is named too, unless the report settles it.
  const hinted = second && hintedIn(clues.said, clues.change, clues.shape)?.name;
  if (hinted === "shifted") return [hinted, first === hinted ? second! : asked(clues)];
  const isSaidBetter = hinted === "waits" && [first, second].includes("readLater");
  return hinted && hinted !== first && !isSaidBetter && !(hinted === "otherDefault" && clues.written)
    ? [first!, hinted]
    : second
      ? [first!, second]
      : [first!];
}
