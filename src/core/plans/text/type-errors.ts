import type { Operands, Path } from "../../base/index.ts";
import { unquoted } from "./printed.ts";
import { named, type Wording } from "./wording.ts";

// Errors about values that have no common type, or do not convert.

/** `tuple with 2 elements` gives `tuple`, and `"a"` gives `string`. */
export function typeShown(is: string): string | undefined {
  if (is.startsWith('"')) return "string";
  if (/^-?\d/.test(is)) return "number";
  if (/^(?:true|false)/.test(is)) return "bool";
  return /^(?:an? |empty )?((?:(?:list|set|map) of )*(?:tuple|object|string|number|bool|dynamic))/.exec(is)?.[1];
}

/** Whether a source uses a value as it is. What is indexed, or passed to a function, may give another type. */
function isUsedAsItIs(name: string, source: string): boolean {
  const parts = source.slice(0, 2000).split(name);
  return parts.slice(1).some((after, at) => !/^[\w.[-]/.test(after) && !/(?:\w\(|[,[])\s*$/.test(parts[at]!));
}

/** What go-cty says of a failed conversion: `element 0: attribute "a": string required, but have object`. */
export function conversion(problem: string): Operands {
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

export const TYPE_WORDINGS: readonly Wording[] = [
  {
    titles: "Inconsistent conditional result types",
    untitled: [/The true and false result expressions must have/, "Inconsistent conditional result types"],
    decode: (detail) => {
      const types =
        /expressions are ([a-z ]+?) and ([a-z ]+?)(?:,|$)|is ([a-z ]+?), but the 'false' value is ([a-z ]+)/.exec(
          detail,
        );
      const reason = /consistent types\. (.*)/.exec(detail)?.[1];
      return { code: "conditional-types", given: types?.[1] ?? types?.[3], wanted: types?.[2] ?? types?.[4], reason };
    },
  },
  {
    titles:
      "Invalid template interpolation value|Invalid operand|Iteration over non-iterable value|Incorrect condition type|Invalid 'for' condition|Invalid object key",
    untitled: [
      /Cannot include (?:the given|a null) value in a string template/,
      "Invalid template interpolation value",
    ],
    decode: (detail, { source, values = [] }, title) => {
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
        .filter(({ name }) => !source || isUsedAsItIs(name, source))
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
    titles: "Incorrect value type",
    decode: (detail, { argument }) => {
      const problem = /Invalid expression value: (.*)/.exec(detail)?.[1];
      return problem ? { code: "argument-type", name: argument, ...conversion(problem) } : undefined;
    },
  },
];
