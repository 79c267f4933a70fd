import type { Operands } from "../../base/index.ts";
import { ADDRESS } from "./address.ts";
import type { Decoded, Wording } from "./wording.ts";

// Errors about listing the instances or putting them in order, and the configuration's own checks.

function repetition(detail: string, { source, values = [] }: Operands, title: string): Decoded | undefined {
  const by = title.includes("count") ? "count" : title.includes("dynamic") ? "dynamic" : "for_each";
  const isUnknown = values.some(({ is }) => is.includes("known only"));
  if (
    /until apply|during apply|value depends|(?:map|set) includes/.test(detail) ||
    (isUnknown && !detail.includes("."))
  )
    return { code: "unknown-repetition", by, argument: by };
  if (/Sensitive values|is sensitive/.test(detail)) return { code: "sensitive-refused", by };
  if (/\bnull\b/.test(detail))
    return { code: "null-value", by, reason: detail.includes("contain null") ? "element" : undefined };
  const given = /provided a (?:value of type |(set) containing type )([a-z ]+)|Cannot use an? ([a-z ]+) value/.exec(
    detail,
  );
  // Terraform 1.6 refuses a sensitive collection in a dynamic block with the words for a value that is no collection.
  if (/^(?:list|set|map|tuple|object)/.test(given?.[3] ?? "")) return { code: "sensitive-refused", by };
  if (values.some(({ is }) => is.includes("sensitive"))) return { code: "sensitive-refused", by };
  if (!given && !/unsuitable|is required/.test(detail) && !values.some(({ is }) => /^(?:tuple|list)/.test(is)))
    return source && by !== "dynamic" ? { code: "unknown-repetition", by, argument: by, reason: "cut off" } : undefined;
  return {
    code: "repetition-type",
    by,
    given: given?.[1] ? `set of ${given[2]}` : (given?.[2] ?? given?.[3]),
    reason: detail,
  };
}

function cycle(detail: string, _: Operands, title: string): Decoded | undefined {
  // A terminal may have wrapped the list in the middle of a name, and a copy may have lost its commas.
  const list = `${title.slice("Cycle:".length)} ${detail}`.split(/ [A-Z][a-z]+ [a-z]/)[0]!;
  const members = list.replaceAll(/(?<=[\w.-]) (?=[\w.-])/g, "").split(/,\s*|(?<=\)) (?!\()/);
  const start = new RegExp(String.raw`^\s*(${ADDRESS}|provider\S+)`, "u");
  const addresses = members.flatMap((member) => start.exec(member)?.[1] ?? []);
  const destroyed = members.filter((member) => member.includes("(destroy")).join(", ");
  return addresses.length > 0
    ? {
        code: "cycle",
        addresses: [...new Set(addresses)],
        count: Math.max(2, new Set(addresses).size),
        reason: destroyed || undefined,
      }
    : undefined;
}

export const INSTANCE_WORDINGS: readonly Wording[] = [
  {
    titles: "Invalid count argument",
    untitled: [/The "count" value depends on/, "Invalid count argument"],
    decode: repetition,
  },
  {
    titles: "Invalid for_each (?:set )?argument|Invalid dynamic for_each value",
    untitled: [
      /The (?:given )?"for_each" (?:value depends on|map includes|set includes|argument value is)|values derived from sensitive values, cannot be used as/,
      "Invalid for_each argument",
    ],
    decode: repetition,
  },
  { titles: "Output refers to sensitive values", decode: () => ({ code: "sensitive-refused", by: "output" }) },
  { titles: "Cycle:", decode: cycle },
  {
    titles: "Self-referential block|Self-referencing local value",
    decode: (detail) => {
      const own = /(?:Configuration for|Local value) (\S+)/.exec(detail)?.[1];
      return own ? { code: "cycle", addresses: [own] } : undefined;
    },
  },
  {
    titles: "Instance cannot be destroyed",
    decode: (detail) => ({ code: "prevent-destroy", name: /Resource (\S+) has/.exec(detail)?.[1] }),
  },
  {
    titles: "Invalid value for variable|(?:Resource|Module output value) (?:pre|post)condition failed",
    decode: (detail) => ({
      code: "condition-failed",
      reason: detail.replace(/ ?This was checked by.*/, "") || undefined,
    }),
  },
];
