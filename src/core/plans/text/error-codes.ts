import type { CallCode, Operands, Path } from "../../base/index.ts";
import { ADDRESS } from "./address.ts";
import { suspectIndexes } from "./indexing.ts";
import { legacyProblem } from "./legacy-errors.ts";
import { readPath } from "./mismatch.ts";
import { unquoted } from "./printed.ts";
import { providerProblem } from "./provider-errors.ts";
import { SETUP_WORDINGS } from "./setup-errors.ts";
import { named, type Decoded, type Wording } from "./wording.ts";

// From the words of Terraform's errors, in every release that has them, to the codes that the simulator gives.

function near(detail: string): string | undefined {
  return named(detail, "Did you mean");
}

/** `tuple with 2 elements` gives `tuple`, and `"a"` gives `string`. */
function typeShown(is: string): string | undefined {
  if (is.startsWith('"')) return "string";
  if (/^-?\d/.test(is)) return "number";
  if (/^(?:true|false)/.test(is)) return "bool";
  return /^(?:an? |empty )?((?:(?:list|set|map) of )*(?:tuple|object|string|number|bool|dynamic))/.exec(is)?.[1];
}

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
    const given = typeShown(is || (shown.values?.[0]?.is ?? ""));
    return !given || given.startsWith("set") ? { code: "set-indexed" } : { code: "not-indexable", given };
  }
  if (/a (?:number|string) is required|(?:number|string) required/.test(detail))
    return { code: "not-indexable", given: typeShown(is), key, addresses };
  if ((fitting[0] && isOfMap(fitting[0])) || detail.includes("by name"))
    return { code: "missing-key", key, count, addresses };
  const length = detail.includes("has no elements") ? 0 : count;
  const isKeyed = length === undefined && key === undefined && !isPositional && /\beach\./.test(shown.source ?? "");
  if (!detail && !shown.source) return undefined;
  return { code: isKeyed ? "missing-key" : "index-out-of-range", key, count: length, addresses };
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

/** What go-cty says of a failed conversion: `element 0: attribute "a": string required, but have object`. */
function conversion(problem: string): Operands {
  const steps = [...problem.matchAll(/(?:element|attribute) (\d+|"[^"]*"): |incorrect \w+ element type: /g)];
  const path: Path = steps.map(([, step = "0"]) => (/^\d/.test(step) ? Number(step) : unquoted(step)));
  const last = steps.at(-1);
  const reason = problem.slice(last ? last.index + last[0].length : 0).replace(/\.(?: .*)?$/, "");
  const missing = /^attributes? (".*") (?:is|are) required/.exec(reason)?.[1]!.match(/(?<=")[\w-]+(?=")/g) ?? undefined;
  const uniform = /all (map|list|set) elements must have the same type|cannot find a common base type/.exec(reason);
  const required = missing ? undefined : /^(?:an? )?([a-z ]+?) (?:is )?required/.exec(reason)?.[1];
  const wanted = uniform ? `${uniform[1] ?? "collection"} of any single type` : required;
  return { path, wanted, given: /but have ([a-z ]+)/.exec(reason)?.[1], missing, reason };
}

const CALL_FAILURES: readonly (readonly [RegExp, CallCode])[] = [
  [/no file exists at "?([^";]+)|open (\S+): (?:no such file|The system cannot find)/, "file-missing"],
  [/vars map does not contain key "([^"]+)"/, "template-variable"],
  [/function was deprecated in Terraform v0\.12/, "function-removed"],
  [/no non-null(?:, non-empty-string)? arguments/, "all-empty"],
  [/element function with an empty list/, "list-empty"],
  [/pattern did not match any part/, "no-regex-match"],
  [/insufficient address space|does not accommodate|not enough remaining address space/, "cidr-too-small"],
];

function refusedCall(detail: string, { by, source = "", values = [] }: Operands): Decoded | undefined {
  const failed = /call to function \W?([\w:]+)\W? failed: (.*)/i.exec(detail);
  const invalid = /Invalid value for "(\w+)" parameter: (.*)/.exec(detail);
  const reason = (failed?.[2] ?? invalid?.[2] ?? detail).replace(/\.$/, "");
  const calls = new Set(source.match(/\w+(?=\()/g));
  const called = failed?.[1] ?? by ?? (calls.size === 1 ? [...calls][0] : undefined);
  // Where the reason was cut off, a function that only reads a file can have failed in one way.
  if (!failed && !invalid) {
    if (called === "element" && values.some(({ is }) => is.startsWith("empty")))
      return { code: "list-empty", by: called };
    if (called?.startsWith("coalesce") && values.length > 0 && values.every(({ is }) => /^(?:null|""|empty)/.test(is)))
      return { code: "all-empty", by: called };
    if (values.some(({ is }) => is === "null")) return { code: "null-value", by: called };
    if (called?.endsWith("decode")) return { code: "not-decodable", by: called };
    if (called === "map" || called === "list") return { code: "function-removed", by: called };
    return /^file(?:base64|md5|sha)?/.test(called ?? "") && called !== "fileset"
      ? { code: "file-missing", by: called }
      : undefined;
  }
  // Before conditions existed, a module raised an error of its own by giving a function a sentence that it must refuse.
  const message = /no file exists at "?([^";]+)|cannot convert "([^"]+)" to bool/.exec(reason)?.findLast(Boolean);
  if (message && /^[^/\\]*(?: [^/\\ ]+){4}/.test(message) && !/\.\w{1,5}$/.test(message))
    return { code: "condition-failed", by: called, reason: message };
  for (const [pattern, code] of CALL_FAILURES) {
    const found = pattern.exec(reason);
    if (found) return { code, by: called, name: found[1] ?? found[2] };
  }
  // An error inside a template is passed on whole.
  const inner = failed && /:\d+,\d+-[\d,]+: ([A-Z][^;]{5,60}); (.*)/.exec(reason);
  const within = inner && called === "templatefile" && problemOf(inner[1]!, inner[2]!, {}, false);
  if (within) return { ...within, source: "", values: [] };
  if (failed && called!.endsWith("decode")) return { code: "not-decodable", by: called, reason };
  const key = /failed to find (?:key )?"([^"]*)"|given object has no attribute "([^"]*)"/.exec(reason);
  if (key) return { code: "missing-key", key: key[1] ?? key[2], by: "lookup" };
  if (/cannot read elements from set/.test(reason)) return { code: "set-indexed", by: called };
  if (reason.includes("must not be null")) return { code: "null-value", by: called };
  const { wanted, given, path } = conversion(reason);
  return { code: "function-refused", by: called, name: invalid?.[1], wanted, given, path, reason };
}

function repetition(detail: string, { source, values = [] }: Operands, title: string): Decoded | undefined {
  const by = title.includes("count") ? "count" : title.includes("dynamic") ? "dynamic" : "for_each";
  const isUnknown = values.some(({ is }) => is.includes("known only"));
  if (
    /until apply|during apply|value depends|(?:map|set) includes/.test(detail) ||
    (isUnknown && !detail.includes("."))
  )
    return { code: "unknown-repetition", by, argument: by };
  if (/Sensitive values|is sensitive/.test(detail)) return { code: "sensitive-refused", by };
  if (/\bnull\b/.test(detail)) return { code: "null-value", by };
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
        count: Math.max(2, addresses.length),
        reason: destroyed || undefined,
      }
    : undefined;
}

/** `.tags["a"]: was …` after a provider's name, or `ADDRESS.tags: planned value …`. */
function contradiction(code: "inconsistent-plan" | "inconsistent-result"): Wording["decode"] {
  return (detail) => {
    const address = new RegExp(String.raw`(?:changes to|the plan for) (${ADDRESS})`, "u").exec(detail)?.[1];
    const by = /provider\s+"(?:provider\[\\?")?([\w./-]+)/i.exec(detail)?.[1];
    const problem =
      /(?:unexpected new value|invalid new value)(?: for was)?(?::| for)? ?(.*)/.exec(detail)?.[1] ??
      /(?:\.\w\S*: )?inconsistent values for sensitive attribute/.exec(detail)?.[0];
    const action = /changed the planned action from \w+ to \w+/.exec(detail)?.[0];
    if (problem === undefined && !action && !address) return undefined;
    const { path, rest } = readPath(problem ?? "");
    return { code, address, by, path, reason: action ?? (detail.includes("for was ") ? `was ${rest}` : rest) };
  };
}

/** For the errors that print the address and the path as one: `planned an invalid value for aws_x.y.tags`. */
function atAttribute(code: "inconsistent-plan" | "inconsistent-result", reason?: string): Wording["decode"] {
  const resource = String.raw`(?:module\.[\w-]+(?:\[.*?\])?\.)*(?:data\.)?[\w-]+\.[\w-]+(?:\[.*?\])?`;
  return (detail) => {
    const [, address, problem] = new RegExp(`value for (${resource})(.*)`).exec(detail) ?? [];
    if (problem === undefined) return undefined;
    const { path, rest } = readPath(problem);
    return { code, address, by: /Provider "([\w./-]+)"/.exec(detail)?.[1], path, reason: reason ?? rest };
  };
}

const WORDINGS: readonly Wording[] = [
  {
    titles: "Provider produced inconsistent result after apply",
    untitled: [
      /When applying (?:the )?changes to \S|produced an unexpected new value:/,
      "Provider produced inconsistent result after apply",
    ],
    decode: contradiction("inconsistent-result"),
  },
  {
    titles: "Provider produced inconsistent final plan",
    untitled: [
      /When expanding the plan for|produced an invalid new value for/,
      "Provider produced inconsistent final plan",
    ],
    decode: contradiction("inconsistent-plan"),
  },
  {
    titles: "Provider produced invalid plan",
    untitled: [/planned an invalid value for/, "Provider produced invalid plan"],
    decode: atAttribute("inconsistent-plan"),
  },
  {
    titles: "Provider returned invalid result object after apply",
    untitled: [/After the apply operation, the provider still/, "Provider returned invalid result object after apply"],
    decode: atAttribute("inconsistent-result", "is still unknown"),
  },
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
      /This object (?:does not have an attribute|has no argument)|Can't access attributes on/,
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
    titles: "Inconsistent conditional result types",
    untitled: [/The true and false result expressions must have/, "Inconsistent conditional result types"],
    decode: (detail) => {
      const types = /expressions are ([a-z ]+?) and ([a-z ]+?),|is ([a-z ]+?), but the 'false' value is ([a-z ]+)/.exec(
        detail,
      );
      const reason = /consistent types\. (.*)/.exec(detail)?.[1];
      return { code: "conditional-types", given: types?.[1] ?? types?.[3], wanted: types?.[2] ?? types?.[4], reason };
    },
  },
  {
    titles:
      "Invalid template interpolation value|Invalid operand|Iteration over non-iterable value|Incorrect condition type|Invalid 'for' condition|Invalid object key",
    decode: (detail, { values = [] }, title) => {
      const by = title.includes("template")
        ? "template"
        : title.includes("Iteration")
          ? "for"
          : title.includes("operand")
            ? "operator"
            : title.includes("key")
              ? "key"
              : "condition";
      if (/\bnull\b/.test(detail)) return { code: "null-value", by };
      const odd = values
        .map(({ is }) => typeShown(is))
        .find((type) => type && (by === "for") === /^(?:string|number|bool)/.test(type));
      const given = /(?:but have|value of type) ([a-z ]+?)(?:\.| cannot|$)/.exec(detail)?.[1] ?? odd;
      return { code: "operand-type", by, given, wanted: /(\w+) (?:is )?required/.exec(detail)?.[1] };
    },
  },
  {
    titles: "Incorrect attribute value type",
    untitled: [/Inappropriate value for attribute/, "Incorrect attribute value type"],
    decode: (detail, { argument, source }) => {
      const [, name = argument, problem] = /value for attribute "([^"]+)": (.*)/.exec(detail) ?? [];
      return problem || source
        ? { code: "argument-type", name, argument: name, ...conversion(problem ?? "") }
        : undefined;
    },
  },
  {
    titles: "Invalid value for (?:input variable|module argument)|Invalid default value for variable",
    untitled: [/The given value is not (?:suitable|valid) for/, "Invalid value for input variable"],
    decode: (detail) => {
      const label = /\bvar\.([\w-]+)/.exec(detail)?.[1] ?? named(detail, "variable");
      const name = label && `var.${label}`;
      const problem = /(?:,\d+-\d+|"|type constraint): (.*)/.exec(detail)?.[1];
      const by = detail.includes("environment variable") ? "environment" : undefined;
      return problem ? { code: "variable-type", name: name?.trim(), by, ...conversion(problem) } : undefined;
    },
  },
  {
    titles: "Invalid function argument|Error in function call",
    untitled: [/[Cc]all to function \W?\w+\W? failed|Invalid value for "\w+" parameter/, "Error in function call"],
    decode: refusedCall,
  },
  {
    titles: "Call to unknown function|Unknown provider function",
    untitled: [/There is no function named "/, "Call to unknown function"],
    decode: (detail) => ({ code: "unknown-function", name: named(detail, "named"), near: near(detail) }),
  },
  {
    titles: "(?:Too many|Not enough) function arguments",
    decode: (detail) => ({ code: "argument-count", by: named(detail, "Function") }),
  },
  {
    titles: "Invalid count argument",
    untitled: [/The "count" value depends on/, "Invalid count argument"],
    decode: repetition,
  },
  {
    titles: "Invalid for_each (?:set )?argument|Invalid dynamic for_each value",
    untitled: [
      /The (?:given )?"for_each" (?:value depends on|map includes|set includes|argument value is)/,
      "Invalid for_each argument",
    ],
    decode: repetition,
  },
  {
    titles: "Incorrect value type",
    decode: (detail, { argument }) => {
      const problem = /Invalid expression value: (.*)/.exec(detail)?.[1];
      return problem ? { code: "argument-type", name: argument, ...conversion(problem) } : undefined;
    },
  },
  { titles: "Output refers to sensitive values", decode: () => ({ code: "sensitive-refused", by: "output" }) },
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
  {
    titles: "Unsupported argument",
    untitled: [/An argument named "[\w-]+" is not expected/, "Unsupported argument"],
    decode: (detail, { argument }) => {
      const name = named(detail, "named") ?? argument;
      const code = detail.includes("define a block of type") ? "block-as-argument" : "unsupported-argument";
      return name ? { code, name, near: near(detail) } : undefined;
    },
  },
  {
    titles: "Unsupported block type",
    untitled: [/Blocks of type "[\w-]+" are not expected/, "Unsupported block type"],
    decode: (detail, { source = "" }) => {
      const name = named(detail, "of type") ?? /^\s*(?:dynamic ")?([\w-]+)/.exec(source)?.[1];
      const code = detail.includes("define argument") ? "argument-as-block" : "unsupported-block";
      return name ? { code, name, near: near(detail) } : undefined;
    },
  },
  {
    titles: String.raw`Unexpected "[\w-]+" block`,
    decode: (_, __, title) => ({ code: "unsupported-block", name: named(title, "Unexpected") }),
  },
  {
    titles: "Missing required argument",
    untitled: [/The argument "[\w.-]+" is required, but/, "Missing required argument"],
    decode: (detail, shown) => {
      const name = named(detail, "The argument");
      return name ? { code: "missing-argument", name } : providerProblem("", detail, shown, false);
    },
  },
  {
    titles: String.raw`(?:Insufficient|Too many) \w+ blocks`,
    decode: (detail, _, title) => {
      const name = title.split(" ").at(-2);
      const limit = /(?:At least|No more than) (\d+)/.exec(detail)?.[1];
      const code = title.startsWith("Too") ? "too-many-blocks" : "too-few-blocks";
      return { code, name, argument: name, limit: limit === undefined ? undefined : Number(limit) };
    },
  },
  { titles: "Cycle:", decode: cycle },
  {
    titles: String.raw`Plugin did not respond|Request cancelled|Plugin error|The terraform-provider-\S+ plugin crashed!|rpc error: code = Unavailable`,
    untitled: [/^panic: \S/, "Plugin did not respond"],
    decode: (detail) => ({
      code: "provider-crashed",
      by: /GRPCProvider\w*\)\.(\w+)/.exec(detail)?.[1],
      reason: /panic: (.{1,300}?)(?: \[| goroutine |$)/.exec(detail)?.[1],
    }),
  },
  {
    titles: "Value Conversion Error",
    decode: (detail) => {
      const given =
        /Received (unknown|null) value, however|unhandled (unknown|null) value/.exec(detail)?.findLast(Boolean) ??
        (/mismatch between struct|Expected framework type|[Cc]annot use|can't unmarshal/.test(detail)
          ? "shape"
          : "some");
      return { code: "provider-crashed", given, path: readPath(`.${/Path: (\S*)/.exec(detail)?.[1] ?? ""}`).path };
    },
  },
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
  ...SETUP_WORDINGS,
];

/** Finds a title that has a code. */
export const KNOWN_TITLE: RegExp = new RegExp(WORDINGS.map(({ titles }) => titles).join("|"));
const BY_TITLE = WORDINGS.map(({ titles, decode }) => [new RegExp(`^(?:${titles})`), decode] as const);
const SENTENCES = WORDINGS.flatMap(({ untitled }) => (untitled ? [untitled] : []));

/**
 * What an error means, unless it is unknown here or too little of it is shown. `isOfResource`: Terraform printed it for
 * a resource or a provider block, as it does with a provider's errors.
 */
export function problemOf(title: string, detail: string, shown: Operands, isOfResource: boolean): Decoded | undefined {
  const decode = BY_TITLE.find(([titles]) => titles.test(title))?.[1];
  const own = decode?.(detail, shown, title) ?? legacyProblem(`${title}${decode ? ` ${detail}` : ""}`, detail, shown);
  return own ?? (decode ? undefined : providerProblem(title, detail, shown, isOfResource));
}

/** The title of the error whose text begins in `line`, and may have been wrapped into `next`. */
export function titleOfSentence(line: string, next: string): string | undefined {
  const text = `${line} ${next.trimStart()}`;
  return SENTENCES.find(([sentence]) => (sentence.exec(text)?.index ?? Infinity) < line.length)?.[1];
}
