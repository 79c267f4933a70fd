import { holdsMark } from "../../values/index.ts";
import { documentIn, isSameDocument, leavesOf, scalarText, type Difference } from "./differences.ts";

/** Ways to write one value, each with what is left of a text once that way is taken out. */
const SPELLINGS: readonly (readonly [how: string, plain: (text: string) => string])[] = [
  ["letter case", (text) => text.toLowerCase()],
  ["white space", (text) => text.replaceAll(/\s/g, "")],
  ["a trailing dot", (text) => (/\w\.\w/.test(text) ? text.replace(/\.$/, "") : text)],
  ["a trailing slash", (text) => text.replace(/(?<=.)\/$/, "")],
  ["the quotes around it", (text) => text.replace(/^"(.*)"$/s, "$1")],
  ["the form of a number", (text) => text.replace(/^(\d+)\.0+$/, "$1")],
  ["the form of a bool", (text) => text.replace(/^true$/, "1").replace(/^false$/, "0")],
  [
    "the form of a time",
    (text) =>
      TIME.test(text) && /(?:Z|[-+]\d\d:\d\d)$/.test(text) && Date.parse(text) ? `at ${Date.parse(text)}` : text,
  ],
  ["the form of a duration", inSeconds],
  ["the unit of a size", inBytes],
  ["the order of what the commas separate", (text) => (/^[^\s[{]+$/.test(text) ? text.split(",").sort().join() : text)],
  ["letter case and a trailing dot", (text) => text.toLowerCase().replace(/\.$/, "")],
];

/** `1m30s` as `90s`. Any other text stays as it is. */
function inSeconds(text: string): string {
  const [whole, hours = 0, minutes = 0, seconds = 0] = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text) ?? [];
  return whole ? `${Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)}s` : text;
}

/** `1Gi` and `1024M` as one number of bytes. Any other text stays as it is. */
function inBytes(text: string): string {
  const [, number, unit] = /^(\d+(?:\.\d+)?) ?([KMGT])i?B?$/.exec(text) ?? [];
  return unit ? `${Number(number) * 1024 ** ("KMGT".indexOf(unit) + 1)} bytes` : text;
}

/** What alone two strings differ in, as in "they differ only in letter case", if they mean the same. */
export function spellingOf({ before, after, only, isLine, isFaint }: Difference): string | undefined {
  const lone = before && after ? undefined : (before ?? after);
  if (isFaint && lone?.kind !== "bool" && lone?.kind !== "number") return "being null or empty";
  if (only || before?.kind !== "string" || after?.kind !== "string") return undefined;
  const found = SPELLINGS.find(([, plain]) => plain(before.value) === plain(after.value))?.[0];
  if (found || isLine) return found;
  const [was, is] = [documentIn(before.value), documentIn(after.value)];
  return was && is && isSameDocument(was, is) ? "the form of their JSON" : undefined;
}

/** The words that were swapped: `staging` and `prod`, for `shop-staging-db` and `shop-prod-db`. */
export interface Swap {
  readonly old: string;
  readonly fresh: string;
}

const WORD = /[\p{L}\p{N}]/u;

export function swapOf({ before, after, only }: Difference): Swap | undefined {
  if (only || [before, after].some((side) => side && (holdsMark(side, "sensitive") || scalarText(side) === undefined)))
    return undefined;
  const [old = "", fresh = ""] = [scalarText(before), scalarText(after)];
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  while (head > 0 && (splitsWord(old, head) || splitsWord(fresh, head))) head--;
  while (tail < most - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  while (tail > 0 && (splitsWord(old, old.length - tail) || splitsWord(fresh, fresh.length - tail))) tail--;
  return { old: old.slice(head, old.length - tail), fresh: fresh.slice(head, fresh.length - tail) };
}

function splitsWord(text: string, at: number): boolean {
  return WORD.test(text.charAt(at - 1)) && WORD.test(text.charAt(at));
}

/** Whether `part` stands in `text` as whole words. */
export function holdsWords(text: string, part: string): boolean {
  for (let at = part === "" ? -1 : text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1))
    if (!splitsWord(text, at) && !splitsWord(text, at + part.length)) return true;
  return false;
}

/** Services upgrade and grow things by themselves, and never the other way. */
export function isNewerInState({ path, before, after }: Difference): boolean {
  const [old = "", fresh = ""] = [scalarText(before), scalarText(after)];
  const grows = /version|desired|node_count|replicas|allocated_storage/.test(
    String(path.findLast((step) => typeof step === "string")),
  );
  return (
    grows && /\d/.test(fresh) && !old.startsWith(`${fresh}.`) && old.localeCompare(fresh, "en", { numeric: true }) > 0
  );
}

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/;

/** Two times, and not one time in two forms. */
export function looksLikeTimes(difference: Difference): boolean {
  return (
    !spellingOf(difference) && [difference.before, difference.after].every((side) => TIME.test(scalarText(side) ?? ""))
  );
}

/** What a provider fills in on any update. Without a configuration, the name is all there is to go by. */
export const BOOKKEEPING: RegExp =
  /^(?:id|arn|etag|version|revision|status|state)$|(?:^|_)(?:modified|updated|created|fingerprint|generation|version(?:_id)?|at|date|time|timestamp)$|^(?:last|latest|qualified)_/;

/** The old value is what `timestamp()` or `bcrypt()` gives, in an attribute that is not the provider's own. */
export function looksGenerated({ path, before }: Pick<Difference, "path" | "before">): boolean {
  return (
    !BOOKKEEPING.test(String(path[0])) && leavesOf(before).some((text) => TIME.test(text) || text.startsWith("$2a$"))
  );
}
