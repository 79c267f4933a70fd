import type { Operands } from "../../../base/index.ts";
import { withArticle } from "../../draw/words.ts";
import { indexedSplat, quotedFacts, type Meaning } from "./meaning.ts";

// The two results of a conditional, which have no common type.

/** Why two results are of different families of type. */
function unlike(given: string, wanted: string, source: string): string {
  const families = new Set(
    [given, wanted].map((type) =>
      /^(?:object|map)/.test(type) ? "map" : /^(?:tuple|list|set)/.test(type) ? "list" : "plain",
    ),
  );
  if (families.size === 1)
    return families.has("plain")
      ? " Neither converts to the other."
      : " Their elements differ in type, so neither converts to the other.";
  const splat = indexedSplat(source);
  if (splat) return ` ${splat}`;
  const empty = /[?:]\s*(\{\}|\[\]|"")\s*(?:[:)]|$)/.exec(source)?.[1];
  return empty
    ? ` ${empty} stands for nothing here, and is of another kind than the other result.`
    : families.has("plain")
      ? " One is a single value and the other a collection, most often because brackets or an index are missing on one side."
      : " A list and a map never convert to each other.";
}

export function conditional(operands: Operands): Meaning {
  const { given, wanted, reason = "", source = "" } = operands;
  const detail = /^Type mismatch|^The 'true' (?:tuple|value includes)|^The 'false' value includes/.test(reason)
    ? ` ${reason}`
    : "";
  const meetsEmpty = /[?:]\s*(?:\{\s*\}|\[\s*\])/.test(source) && (!given || given === wanted);
  const results = /\?([^?:]+):([^?:]+)$/.exec(source.slice(0, 2000))?.slice(1) ?? [];
  const wholes = results.flatMap(
    (each) => /^\s*((?:data\.)?[a-z\d]+_\w+)\.[\w-]+(?:\[[^\]]*\]|\.\d+)?\s*\)?\s*$/.exec(each)?.[1] ?? [],
  );
  const [fixed, uniform] = /^(?:object|tuple)$/.test(given ?? "") ? [given, wanted] : [wanted, given];
  const collection = (fixed === "object" ? /^map/ : fixed === "tuple" ? /^(?:list|set)/ : undefined)?.exec(
    uniform ?? "",
  )?.[0];
  const how =
    wholes.length === 2 && wholes[0] !== wholes[1]
      ? `. These are whole objects, of ${wholes[0]} and of ${wholes[1]}, and the two schemas differ in their attributes.`
      : collection
        ? `, and these are ${withArticle(given!)} and ${withArticle(wanted!)}. The ${fixed} would have to become a ${collection}, and cannot, because its elements differ in type from each other or from the ${collection}'s.`
        : given && given !== wanted
          ? `, and these are ${withArticle(given)} and ${withArticle(wanted!)}.${unlike(given, wanted!, source)}`
          : meetsEmpty
            ? ". To meet the empty one, the other would have to become a map or a list, and its elements have no common type."
            : given
              ? `. Both are of type ${given}, but they differ in their ${given === "tuple" ? "length or their elements' types" : "attributes or those attributes' types"}.`
              : ". Most often they are objects or tuples that differ in their attributes or length, and whose parts are too unlike to become one map or list.";
  return {
    title: "The two results of a conditional have no common type",
    cause: `Both results of a conditional must have one type, whichever is chosen${how}${detail} ${quotedFacts(operands)}`,
    advice:
      wholes.length === 2
        ? "Choose between the attributes that are needed, and not between the whole objects."
        : meetsEmpty || collection
          ? "Filter it with a for expression that has an if, such as { for k, v in OBJECT : k => v if CONDITION }, or write null for nothing."
          : "Give both results the same shape, or use null for the one that stands for nothing.",
  };
}
