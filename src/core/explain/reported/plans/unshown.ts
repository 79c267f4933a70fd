import { formatPath } from "../../../base/index.ts";
import { isReplacement, type ResourceChange } from "../../../plans/index.ts";
import { isSensitive, keyedPartsOf, partAt, type Value } from "../../../values/index.ts";
import { differencesOf, placeName } from "../../causes/differences.ts";
import { BOOKKEEPING } from "../../causes/spelling.ts";
import { fateOf, nameOfResource } from "../../causes/wording.ts";
import { clip, listing } from "../../draw/words.ts";
import type { Inquiry, Said } from "../../inquiry.ts";
import { isIssue, isModuleUpgrade, isNamedIn } from "../said.ts";
import { DIGEST, LIVE_COPY } from "./choose.ts";
import { addedIn, writtenIn } from "./clues.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { ExplanationName } from "./explanations/index.ts";
import { hintedIn } from "./hints.ts";

// Changes whose lines leave out the difference that matters. The report's words are all there is to go by.

const ANY = "an argument";
/** Short words only, so that a token is never taken for a name and repeated. */
const SNAKE_CASE = /(?<![\w./-])[a-z][a-z\d]{0,15}(?:_[a-z\d]{1,15}){1,8}\b(?!\.\w)/g;
const OWN_WORDS = /^(?:depends_on|for_each|ignore_changes|create_before_destroy|prevent_destroy|source|version|count)$/;

/** The argument that the report blames and the lines do not have: in its title, or else in a sentence about the change. */
function blamedIn({ headline, prose, code }: Said, { instance, after }: ResourceChange): string | undefined {
  const forcing =
    /(?:: |\b(?:[Cc]hanging|[Uu]pdating) )([a-z][a-z\d_]*) (?:always )?(?:forc|caus|trigger|re-?creates)/.exec(
      headline,
    )?.[1];
  const reason =
    /\b(?:because|due to|caused by) (?:of )?(?:its|the) ([a-z][a-z\d_]{1,40}) (?:attribute|argument|field|chang)/;
  const written = new Set(code.match(/(?<=^ {1,8})\w+(?= +[={])/gm));
  const inTitle = (headline.toLowerCase().match(/\w+/g) ?? []).filter(
    (word) => written.has(word) && !instance.type.includes(word),
  );
  const sentences = prose.split(/\n|\. /).filter((each) => /forc|replac|re-?creat/i.test(each));
  const about = sentences.join();
  return [
    forcing ?? [],
    (headline.match(/\b\w+\.[a-z]\w{2,40}\b/g) ?? []).flatMap((each) =>
      each.startsWith(`${instance.type}.`) ? each.slice(instance.type.length + 1) : [],
    ),
    reason.exec(about)?.[1] ?? [],
    headline.match(SNAKE_CASE) ?? [],
    inTitle,
    about.match(SNAKE_CASE) ?? [],
  ]
    .flat()
    .find(
      (name) =>
        (name === forcing || !OWN_WORDS.test(name)) &&
        !name.startsWith(`${instance.type.split("_")[0]}_`) &&
        !instance.type.endsWith(name) &&
        name !== instance.name &&
        !partAt(after, name),
    );
}

/** The two usual causes on the occasion that the report tells of. One that its thread points to comes first. */
export function usualFor(
  change: ResourceChange,
  said: Said | undefined,
  name?: string,
): Pick<Diagnosis, "explanations" | "facts"> {
  if (LIVE_COPY.test(name ?? "")) return { explanations: ["liveChanged", "liveRewritten"], facts: "" };
  if (DIGEST.test(name ?? "") && said?.recurs) return { explanations: ["rebuilt", "otherDigest"], facts: "" };
  const hinted = said && hintedIn(said, change);
  const edit = isReplacement(change.action) ? "forcesNew" : "edited";
  if (name && said && !said.recurs && !said.imported && !said.upgraded && addedIn(said.code, change.instance, [name]))
    return { explanations: [edit, "notRead"], facts: " Only the later version of the report's code has it." };
  const waits = /^ *data "|\bdata\.\w|^ *module "[^]{0,2000}?^ *depends_on\b/m.test(said?.code ?? "");
  const usual: ExplanationName[] =
    said?.imported || change.importId !== undefined
      ? ["notImported", "mismatched"]
      : said?.upgraded
        ? isModuleUpgrade(said)
          ? ["moduleChanged", isReplacement(change.action) ? "sourceReaddressed" : "newDefault"]
          : said.recurs
            ? ["notAsConfigured", "newDefault"]
            : ["newDefault", "readAnew"]
        : said && name && writtenIn(said.code, change.instance, [name]) === null
          ? ["recomputed", "serviceFills"]
          : said?.recurs
            ? ["notAsConfigured", waits ? "waits" : "serviceFills"]
            : said?.outside
              ? ["outside", "notAsConfigured"]
              : [edit, name && said && isNamedIn(said.edits, name) ? "waits" : "notAsConfigured"];
  const listed = said && isInRepeatedBlock(change, said) ? (["reordered"] as const) : [];
  const others = [...listed, ...usual].filter((each) => each !== "notAsConfigured" || hinted?.name !== "ownForm");
  return {
    explanations: [...new Set([...(hinted ? [hinted.name] : []), ...others, "notKept" as const])].slice(0, 2),
    facts: hinted?.words ? ` The thread has the words "${hinted.words}".` : "",
  };
}

/** The text breaks off in a block that is edited in place, as a list's are, and of which the code has several. */
function isInRepeatedBlock({ cut, after }: ResourceChange, { code }: Said): boolean {
  const blocks: string[] = code.slice(0, 50_000).match(/(?<=^ {1,20})\w+(?= \{$)/gm) ?? [];
  let [name, value]: [unknown, Value | undefined] = [cut?.after, cut?.isOpen ? partAt(after, cut.after) : undefined];
  while (value) {
    if (value.kind === "list" && blocks.indexOf(String(name)) !== blocks.lastIndexOf(String(name))) return true;
    [name, value] = [...keyedPartsOf(value)].at(-1) ?? [undefined, undefined];
  }
  return false;
}

/** A plain value that is removed has another sign than one that changes. */
function ofMarked(explanations: readonly ExplanationName[], { cut }: ResourceChange): ExplanationName[] {
  return explanations.map((each) => (each === "serviceFills" && cut?.isMarked && !cut.isOpen ? "notKept" : each));
}

/** Nothing that is shown forces the replacement, so nothing that is shown explains it. */
export function unforced(change: ResourceChange, { said }: Inquiry): Diagnosis {
  const resource = nameOfResource(change.address);
  const [marked] = change.replacePaths;
  if (marked && change.cut?.after === marked[0])
    return {
      title: `${formatPath(marked)} forces the replacement of ${resource}`,
      facts: `${formatPath(marked)} is marked as forcing the replacement, and its values are not shown.`,
      explanations: ofMarked(usualFor(change, said, String(marked[0])).explanations, change),
      difference: { path: marked },
    };
  if (marked)
    return {
      title: `${formatPath(marked)} forces the replacement of ${resource}, with no difference to be seen`,
      facts: `${formatPath(marked)} is marked as forcing the replacement, and apart from nulls the lines show no difference in it.`,
      explanations: ["nullOrEmpty", "providerAsks"],
      kind: "edited",
      difference: { path: marked },
    };
  const isWhole = !change.cut && !change.isAbridged && change.hidden?.some((path) => path.length === 0);
  const blamed = said && !isWhole ? blamedIn(said, change) : undefined;
  const { explanations, facts } = usualFor(change, said, blamed);
  return {
    title: `The lines do not show what forces the replacement of ${resource}`,
    facts: `No line is marked as forcing it. Computed values turn unknown or go away in any replacement, so those that are shown do not tell the cause.${
      isWhole
        ? " Unless a line was taken out, it lies among the attributes that are hidden as unchanged."
        : `${blamed ? ` The report names ${blamed}.` : ""}${facts}`
    }`,
    explanations: isWhole ? ["nullOrEmpty", "providerAsks"] : explanations,
    name: blamed ?? ANY,
    kind: "edited",
    advice: 'Find the line that ends in "forces replacement", or replace_paths in terraform show -json.',
  };
}

/** A line is marked as changed, and its two values are not both there. */
export function valueless(change: ResourceChange, { said }: Inquiry): Diagnosis | undefined {
  const isReplaced = isReplacement(change.action);
  const path = change.valueless?.find(([top]) =>
    isReplaced ? change.replacePaths.some(([name]) => name === top) : !BOOKKEEPING.test(String(top)),
  );
  if (!path) return undefined;
  const [place, name] = [clip(formatPath(path), 90), String(path[0])];
  const { explanations, facts } = usualFor(change, said, name);
  return {
    title: `${place} of ${nameOfResource(change.address)} changes, and the text does not show how`,
    facts: `It is marked as ${isReplaced ? "forcing the replacement" : "changed"}, and what differs is cut off or redacted.${facts}`,
    explanations: explanations.map((each) => (each === "serviceFills" ? "notKept" : each)),
    difference: { path },
    name,
  };
}

/** A change in which no value that is printed differs. */
export function unseen(change: ResourceChange, { said }: Inquiry): Diagnosis | undefined {
  const [heredoc] = change.unlined ?? [];
  if (heredoc)
    return {
      title: `${formatPath(heredoc)} of ${change.address} differs only in white space that is not printed`,
      facts: `${formatPath(heredoc)} is marked as changed, and none of its lines is. So the two differ in a newline at the end, or in their line ends. A heredoc and a file end in a newline, which an API often trims, and some APIs add one.`,
      explanations: [],
      kind: "value-rewritten",
      difference: { path: heredoc },
      advice:
        "Put chomp() or trimspace() around the value, or add the newline that the state has. The provider can mend it by ignoring white space at the ends.",
    };
  if (!change.cut && !change.isAbridged && [...keyedPartsOf(change.after), ...(change.hidden ?? [])].length > 0)
    return {
      title: `${nameOfResource(change.address)} is ${fateOf(change)}, with no difference to be seen`,
      facts: "No value that is printed differs.",
      explanations: ["markOnly", "nullOrEmpty"],
    };
  if (!said) return undefined;
  const { cut } = change;
  const marked = cut?.isMarked && partAt(change.after, cut.after)?.kind !== "unknown" ? cut.after : undefined;
  const blamed = (cut?.isOpen || !marked ? blamedIn(said, change) : undefined) ?? marked;
  const { explanations, facts } = usualFor(change, said, blamed);
  if (!facts && !isIssue(said) && !said.recurs && !said.imported && !said.upgraded) return undefined;
  if (marked && marked === blamed)
    return {
      title: `${marked} of ${nameOfResource(change.address)} changes, and its values are not shown`,
      facts: `${marked} is marked as changed, and the text does not have its difference.${facts}`,
      explanations: ofMarked(explanations, change),
      name: marked,
      advice: "Post the whole of this change.",
    };
  return {
    title: `The lines do not show what changes in ${nameOfResource(change.address)}`,
    facts: `${change.isAbridged ? "Lines are left out, and those that are there show no" : "The text breaks off before any"} difference.${blamed ? ` The report names ${blamed}.` : ""}${facts}`,
    explanations,
    name: blamed ?? ANY,
    kind: facts ? undefined : "edited",
    advice: "Post the whole of this change.",
  };
}

/** An update that shows only computed values turning unknown, under a title that blames an argument which it does not show. */
export function setOffUnseen(change: ResourceChange, { said }: Inquiry): Diagnosis | undefined {
  const all = change.action === "update" && said?.recurs ? differencesOf(change) : [];
  const unknown = all.filter(({ after }) => after?.kind === "unknown");
  // A sensitive value that turns unknown is printed like one that changes.
  const isNoise =
    unknown.length > 1 && all.every((each) => unknown.includes(each) || (each.after && isSensitive(each.after)));
  const blamed = isNoise ? blamedIn({ ...said!, prose: "" }, change) : undefined;
  if (!blamed || all.some(({ path }) => path.includes(blamed))) return undefined;
  return {
    title: `The lines do not show what sets off the update of ${nameOfResource(change.address)}`,
    facts: `Once there is an update at all, the provider plans what it computes as unknown, in place of keeping the state's value: here ${listing(unknown.map(placeName))}. The report names ${blamed}.`,
    explanations: ["notAsConfigured", "nullOrEmpty"],
    name: blamed,
    advice: `Compare ${blamed} before and after in terraform show -json. The provider can end the noise with UseStateForUnknown.`,
  };
}
