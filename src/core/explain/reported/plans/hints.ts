import type { ResourceChange } from "../../../plans/index.ts";
import type { Said } from "../../inquiry.ts";
import { isAboutOrdering } from "../said.ts";
import type { Shape } from "./clues.ts";
import type { ExplanationName } from "./explanations/index.ts";

/** The words with which people point to a cause, and the shapes of difference that it can have. The more telling come first. */
const HINTS: readonly (readonly [ExplanationName, readonly Shape[], RegExp])[] = [
  ["generated", ["unknown", "changes", "secret"], /\b(?:timestamp|uuid|bcrypt)\(/],
  ["wholeSplat", ["unknown", "changes"], /\belement\([^\n]{1,100}\*[^\n]{0,100}count\.index/],
  ["unstable", ["changes"], /\bsometimes\b|\brandomly\b|non-?determin|intermittent/i],
  ["dataSource", ["changes"], /most_recent|\b(?:latest|newer|new) (?:ami|image)\b/i],
  ["waits", ["unknown"], /\bdepends_on\b(?! *=)|read during apply/i],
  ["recomputed", ["unknown"], /UseStateForUnknown/i],
  [
    "ownForm",
    ["changes", "secret"],
    /(?:lower|upper)[- ]?case|case[- ]?(?:in)?sensitiv\w+|normali[sz]\w+|canonical|trailing \w+|ends (?:in|with) an? (?:period|dot|slash|newline)|strips?\b|white ?space|DiffSuppress/i,
  ],
  ["readded", ["removes"], /\b(?:remov|delet)\w*\b[^.\n]{0,60}\b(?:re-?add\w*|add\w* (?:\w+ )?(?:back|again))/i],
  ["nullOrEmpty", [], /\bnull\b.{0,30}\bempty|\bempty\b.{0,30}\bnull\b/i],
  ["masked", ["changes", "secret"], /\b(?:mask(?:ed)?|hashed|obfuscated|encrypted value)\b|\breturns? (?:\w+ )?hash/i],
  [
    "newDefault",
    ["sets", "changes"],
    /\bnew (?:default|attribute|field|argument)|default (?:value )?(?:was |has )?changed|changed the default/i,
  ],
  [
    "notRead",
    ["sets", "secret"],
    /(?:\bnot|n't|\bnever) (?:be |being |get |getting )?(?:return|read|stor|sav|populat)|write[- ]only/i,
  ],
  ["scaled", [], /\bauto-?scal(?:er|ing(?! ?group))/i],
  [
    "otherOwner",
    ["removes", "changes"],
    /\b(?:in-?line|separate|standalone|another|other|both|two) (?:\w+ ){0,2}(?:resources?|blocks?|rules?)\b|\bcontroller|\bauto-?scaler|\bfight|\balternat(?:es?|ing)\b|every (?:other|second) (?:run|apply|plan)|\badded back\b|\bconflict|\b(?:in combination|together|in conjunction) with [a-z]+_\w+/i,
  ],
  [
    "serviceFills",
    ["removes"],
    /server[- ]side|automatically (?:add|assign|generat|populat|set|creat)|auto-?(?:generat|assign|populat)|\bAPI (?:adds|sets|returns|fills)|\bdefault value/i,
  ],
  ["otherDefault", ["changes"], /\bdefault value|\bdefaults to\b|(?:\bnot|n't) (?:set|specif|defin)/i],
  ["recomputed", [], /known after apply/i],
];

/** The cause that a thread's words point to, of those that can give this shape; without one, of all. */
export function hintedIn(
  { headline, thread, code, edits }: Said,
  change: ResourceChange,
  shape?: Shape,
): { name: ExplanationName; words: string } | undefined {
  const isCounted = typeof change.instance.key === "number" && /\bcount\b|\bindex|\blist\b/i.test(code);
  const moving = /\b(?:remov|delet|insert)\w*|\blist\b/i.exec(edits)?.[0];
  if (isCounted && moving && (shape ?? "changes") === "changes") return { name: "shifted", words: moving };
  const growing = /\b(?:add|increas|scal)\w*(?: \w+){0,3}/i.exec(headline)?.[0];
  if (
    typeof change.instance.key === "number" &&
    growing &&
    /\b(?:existing|all|other)\b/i.test(headline) &&
    (shape ?? "unknown") === "unknown"
  )
    return { name: "wholeSplat", words: growing };
  if (!shape && isAboutOrdering(headline)) return { name: "reordered", words: "" };
  for (const [name, shapes, pattern] of HINTS) {
    const words = pattern.exec(name === "wholeSplat" ? code : thread)?.[0];
    if (words && (!shape || shapes.includes(shape))) return { name, words: name === "wholeSplat" ? "element(" : words };
  }
  return undefined;
}
