import type { Operands } from "../../base/index.ts";
import { suspectIndexes } from "./indexing.ts";
import { providerProblem } from "./provider-errors.ts";
import { typeShown } from "./type-errors.ts";
import { named, near, type Decoded, type Wording } from "./wording.ts";

// Errors about an index, a key, an attribute or a name that is not there.

function invalidIndex(detail: string, shown: Operands): Decoded | undefined {
  const suspects = suspectIndexes(shown);
  const isOfMap = ({ is, key }: (typeof suspects)[number]): boolean =>
    is ? /^(?:an? |empty )?(?:object|map)/.test(is) : typeof key === "string";
  const isPositional = /greater than or equal to the length|negative/.test(detail);
  const fitting = suspects.filter((each) => !isPositional || !isOfMap(each));
  const { is = "", key, count } = fitting[0] ?? {};
  const addresses = fitting.map(({ collection }) => collection);
  if (/Elements of a set are identified/.test(detail) || /^(?:an? )?set/.test(is)) return { code: "set-indexed" };
  if (detail.includes("does not have any indices")) {
    // Terraform 0.12 has these words for a set and for a plain value alike.
    const given = typeShown(is);
    return given ? { code: "not-indexable", given, addresses } : { code: "set-indexed", reason: "type not shown" };
  }
  if (/a (?:number|string) is required|(?:number|string) required/.test(detail))
    return { code: "not-indexable", given: typeShown(is), key, addresses };
  if ((fitting[0] && isOfMap(fitting[0])) || detail.includes("by name"))
    return { code: "missing-key", key, count, addresses };
  const length = detail.includes("has no elements") ? 0 : count;
  const isKeyed = length === undefined && key === undefined && !isPositional && /\beach\./.test(shown.source ?? "");
  if (!detail && !shown.source) return undefined;
  // A set that is indexed has the same title.
  const isCutOff = !is && !detail.includes("does not identify");
  // Without the collection's type, the same words fit a map that lacks the key.
  const isOpen = !is && !isPositional && length === undefined;
  const reason = isCutOff
    ? "cut off"
    : detail.includes("negative")
      ? "negative"
      : isOpen
        ? "type not shown"
        : undefined;
  return { code: isKeyed ? "missing-key" : "index-out-of-range", key, count: length, addresses, reason };
}

function unsupportedAttribute(detail: string, { source = "", values = [] }: Operands): Decoded | undefined {
  const name = named(detail, "(?:attribute|value) named");
  if (name && detail.includes("is not expected here")) return { code: "unsupported-argument", name };
  const by = detail.includes("exported attribute") ? "schema" : undefined;
  if (name) return { code: "missing-attribute", name, near: near(detail), by };
  const owner = values.find((value) => source.includes(`${value.name}.`));
  const given =
    /on a (list|set|map) of objects/.exec(detail)?.[1]?.concat(" of object") ?? /value \((\w+)\)/.exec(detail)?.[1];
  // The error's last sentence may have been cut off.
  const read = owner && /^[\w-]+/.exec(source.split(`${owner.name}.`)[1]!)?.[0];
  if (!detail && read && /^(?:an? )?object/.test(owner.is)) return { code: "missing-attribute", name: read };
  if (!given && !detail.includes("does not have any attributes") && (detail || !owner)) return undefined;
  return {
    code: "no-attributes",
    name: named(detail, "attribute") ?? read,
    given: given ?? (owner && typeShown(owner.is)),
  };
}

export const ACCESS_WORDINGS: readonly Wording[] = [
  {
    titles: "Invalid index",
    untitled: [
      /does not have any indices|Elements of a set are identified|The given key does not identify/,
      "Invalid index",
    ],
    decode: invalidIndex,
  },
  { titles: "Cannot index a set value", decode: () => ({ code: "set-indexed" }) },
  { titles: "Missing map element", decode: (detail) => ({ code: "missing-key", key: named(detail, "the key") }) },
  {
    titles: "Unsupported attribute",
    untitled: [
      /This object (?:does not have an attribute|has no argument)|Can't access attributes on|This value does not have any attributes\.(?!")/,
      "Unsupported attribute",
    ],
    decode: unsupportedAttribute,
  },
  {
    titles:
      "Attempt to (?:get attribute from|index) null value|Iteration over null value|Splat of null value|Null condition|Condition is null|Null value as key",
    untitled: [/This value is null, so it does not have/, "Attempt to get attribute from null value"],
    decode: (_, { source = "", values = [] }, title) => {
      const owner = values.find(({ is }) => is === "null");
      const by = /attribute|index|Iteration|Splat|condition|key/i
        .exec(title)![0]
        .toLowerCase()
        .replace("iteration", "for");
      return { code: "null-value", by, name: owner && /^[\w-]+/.exec(source.split(`${owner.name}.`)[1] ?? "")?.[0] };
    },
  },
  {
    titles: "Operation failed$",
    decode: (detail, shown, title) =>
      detail.includes("not be null")
        ? { code: "null-value", by: "operator" }
        : providerProblem(title, detail, shown, true),
  },
  { titles: "Unknown variable$", decode: (detail) => ({ code: "undeclared", name: named(detail, "named") }) },
  { titles: "Duplicate object key", decode: (detail) => ({ code: "duplicate-key", key: named(detail, "the key") }) },
  {
    titles: "Reference to undeclared (?:input variable|local value|resource|module)",
    untitled: [/A (?:managed|data) resource "[\w-]+" "[\w-]+" has not been/, "Reference to undeclared resource"],
    decode: (detail, _, title) => {
      const labels = /(?:name|named|resource) ("[^"]+"(?: "[^"]+")?)/
        .exec(detail)?.[1]!
        .replace('" "', ".")
        .slice(1, -1);
      const kind =
        /variable|local|module/.exec(title)?.[0].replace("variable", "var") ??
        (detail.includes("data resource") ? "data" : "");
      const address = (name: string | undefined): string | undefined => name && (kind ? `${kind}.${name}` : name);
      return labels ? { code: "undeclared", name: address(labels), near: address(near(detail)) } : undefined;
    },
  },
  {
    titles:
      'Reference to "(?:count" in non-counted context|each" in context without for_each)|each.value cannot be used in this context',
    decode: (_, { source = "" }) => ({ code: "no-repetition", name: /count\.index|each\.\w+/.exec(source)?.[0] }),
  },
  {
    titles: "(?:Missing|Unexpected) resource instance key",
    decode: (detail, _, title) => ({
      code: title.startsWith("Missing") ? "missing-instance-key" : "unexpected-instance-key",
      name: /Because (\S+)/.exec(detail)?.[1],
      by: named(detail, "has"),
    }),
  },
];
