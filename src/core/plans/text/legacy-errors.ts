import type { Operands } from "../../base/index.ts";
import type { Decoded } from "./wording.ts";

// Up to Terraform 0.11 an error has no title, only a sentence.

type Decode = (found: readonly (string | undefined)[], detail: string, shown: Operands) => Decoded;

const SENTENCES: readonly (readonly [RegExp, Decode])[] = [
  [/should be a list$/, (_, __, { argument }) => ({ code: "should-be-a-list", name: argument })],
  [/value of 'count' cannot be computed/, () => ({ code: "unknown-repetition", by: "count", argument: "count" })],
  [
    /diffs didn't match during apply/,
    (_, detail) => {
      const [, reason, name] = /Mismatch reason: ([a-zA-Z ]+)[:;] (\S+)/.exec(detail) ?? [];
      return {
        code: "diffs-differ",
        reason,
        argument: reason?.includes("attribute") ? name?.split(".")[0] : undefined,
      };
    },
  ],
  [/Resource '(\S+)' not found for variable/, ([, name]) => ({ code: "instance-absent", name })],
  [/Resource '(\S+)' does not have attribute '(\S+)'/, ([, name, key]) => ({ code: "instance-absent", name, key })],
  [/element\(\) may not be used with an empty list/, () => ({ code: "list-empty", by: "element" })],
  [
    /index (\d+) out of range for list (\S+)|list "(\S+)" does not have any elements/,
    ([, key, name, empty]) => ({
      code: "index-out-of-range",
      addresses: [(name ?? empty)!],
      ...(empty ? { count: 0 } : { key: Number(key) }),
    }),
  ],
  [
    /key "([^"]+)" does not exist in map (\S+)|lookup failed to find '([^']+)'/,
    ([, key, name, sought]) => ({ code: "missing-key", key: key ?? sought, addresses: name ? [name] : [] }),
  ],
  [/file: open (\S+): no such file/, ([, name]) => ({ code: "file-missing", by: "file", name })],
  [
    /failed to render.*(?:unknown variable accessed: |There is no variable named ")([\w-]+)/,
    ([, name]) => ({ code: "template-variable", name, by: "template_file" }),
  ],
  [/(\w+)\(\) may only be used with flat lists/, ([reason, by]) => ({ code: "function-refused", by, reason })],
  [/unknown function called: (\w+)/, ([, name]) => ({ code: "unknown-function", name, given: "0.11" })],
  [
    /conditional operator cannot be used with (list|map)/,
    ([, given]) => ({ code: "too-new", name: "conditional", given }),
  ],
  [/Unknown token: \d+:\d+ IDENT|unexpected token while parsing list: IDENT/, () => ({ code: "syntax-of-0.12" })],
  [/unknown variable referenced: '?([\w-]+)/, ([, name]) => ({ code: "undeclared", name: `var.${name}` })],
  [
    /unknown resource '(\S+)' referenced|depends on non-existent resource '(\S+)'/,
    ([, a, b]) => ({ code: "undeclared", name: a ?? b }),
  ],
  [
    /(?:unknown module referenced: |reference to undefined module ")([\w-]+)/,
    ([, name]) => ({ code: "undeclared", name: `module.${name}` }),
  ],
  [
    /\bmodule "?([\w-]+)"?: "?([\w-]+)"? is not a valid (?:argument|parameter)/,
    ([, call, name]) => ({ code: "unsupported-argument", name, within: "module", address: `module.${call}` }),
  ],
  [
    /\bmodule "?([\w-]+)"?: (?:missing required argument|required variable) "([\w-]+)"/,
    ([, call, name]) => ({ code: "missing-argument", name, within: "module", address: `module.${call}` }),
  ],
  [
    /"([\w-]+)" is not a valid output for module "([\w-]+)"/,
    ([, name, module]) => ({ code: "missing-attribute", name, source: `module.${module}.${name}` }),
  ],
  [/invalid or unknown key: (\w+)/, ([, name]) => ({ code: "unsupported-argument", name, within: "resource" })],
  [
    /variable (\S+) in module \S+ should be type (\w+), got (\w+)/,
    ([, name, wanted, given]) => ({ code: "variable-type", name: `var.${name}`, wanted, given }),
  ],
  [
    /(\w+)\.(\d+) must be a single value, not a (list|map)/,
    ([, name, index, given]) => ({ code: "argument-type", name, path: [Number(index)], wanted: "string", given }),
  ],
  [/self reference not allowed: "([\w-]+\.[\w-]+)/, ([, own]) => ({ code: "cycle", addresses: [own!] })],
];

export function legacyProblem(sentence: string, detail: string, shown: Operands): Decoded | undefined {
  for (const [pattern, decode] of SENTENCES) {
    const found = pattern.exec(sentence);
    if (found) return decode(found, detail, shown);
  }
  return undefined;
}
