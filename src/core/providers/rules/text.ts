import type { Normalisation, Suppression, Suppressor } from "../../schema/index.ts";
import type { SuppressedLine, Suppress } from "../model.ts";
import { normalJson } from "./json.ts";
import { policyMeaning, versionFirst } from "./policy.ts";

type Rewrite = (text: string) => string;

/** Digests are left to entries, since a library for them would make every download larger. */
const REWRITES = {
  lower: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  trim: (text) => text.trim(),
  "trailing-dot": (text) => (text === "." ? text : text.replace(/\.$/, "")),
  "no-spaces": (text) => text.replaceAll(" ", ""),
  json: normalJson,
  "version-first": versionFirst,
} satisfies Partial<Record<Normalisation, Rewrite>>;

export function isModelled(kind: Normalisation): kind is keyof typeof REWRITES {
  return kind in REWRITES;
}

const SECONDS = new Map(Object.entries({ ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 }));

function durationMeaning(text: string): string {
  if (!/^(?:[\d.]+(?:[num]?s|m|h))+$/.test(text)) return text;
  const terms = [...text.matchAll(/([\d.]+)(\D+)/g)];
  return `${terms.reduce((sum, [, amount, unit]) => sum + Number(amount) * SECONDS.get(unit!)!, 0)}s`;
}

/** Two texts are no change if the rewriting makes them equal. */
const MEANINGS: Readonly<Partial<Record<Suppression, Rewrite>>> = {
  case: REWRITES.lower,
  trim: REWRITES.trim,
  "trailing-dot": REWRITES["trailing-dot"],
  "trailing-slash": (text) => text.replace(/\/$/, ""),
  "no-spaces": REWRITES["no-spaces"],
  json: normalJson,
  policy: policyMeaning,
  "last-segment": (text) => text.slice(text.lastIndexOf("/") + 1),
  duration: durationMeaning,
  time: (text) => (/^\d{4}-\d\d-\d\dT/.test(text) ? String(Date.parse(text) || text) : text),
};

export function normaliser(kinds: readonly Normalisation[]): Rewrite {
  return (text) => kinds.filter(isModelled).reduce((sofar, kind) => REWRITES[kind](sofar), text);
}

export function sameBy(meaning: Rewrite): Suppress {
  return (old, next) => meaning(old) === meaning(next);
}

export function suppressor({ kinds, asUnset, when }: Suppressor, ofBlock: boolean): Suppress {
  // JSON is read before its case or spaces are touched, and a policy is JSON already.
  const structured = kinds.includes("policy") ? ["policy" as const] : kinds.filter((kind) => kind === "json");
  const plain = kinds.filter((kind) => kind !== "policy" && kind !== "json");
  const meanings = [...structured, ...(structured.length > 0 ? [] : plain)].flatMap((kind) => MEANINGS[kind] ?? []);
  const same = sameBy((text) => meanings.reduce((sofar, meaning) => meaning(sofar), text));
  return (old, next, place) => {
    if (kinds.includes(place.creating ? "create" : "always")) return true;
    if (kinds.includes("empty") && place.blank && (old === "" || old === "0")) return true;
    if (asUnset && [old, next].every((text) => text === "" || asUnset.includes(text))) return true;
    if (when && isMet(when, place)) return true;
    if (kinds.includes("unset") && place.unset && !place.creating) return !ofBlock || (old === "1" && next === "0");
    // An empty text is no JSON, so it does not equal even another one.
    if (structured.length > 0 && old === "" && next === "") return false;
    return meanings.length > 0 && same(old, next, place);
  };
}

function isMet({ argument, values, unset, set }: NonNullable<Suppressor["when"]>, place: SuppressedLine): boolean {
  const dot = argument.lastIndexOf(".");
  const text = dot < 0 ? place.top(argument) : place.sibling(argument.slice(dot + 1));
  return values.some((value) => String(value) === text) || (text === "" ? unset : set === true);
}
